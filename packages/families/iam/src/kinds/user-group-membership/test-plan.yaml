edit:
  groups: [operators]
setting:
  read: ListGroupsForUser
  input: {UserName: "{{user}}"}
  at: Groups.0.GroupName
  created: /developers$/
  edited: /operators$/
  deleted: null
fields:
  user:
    refs: [ann, other]
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: User, metadata: {name: other}, spec: {forProvider: {}}}
