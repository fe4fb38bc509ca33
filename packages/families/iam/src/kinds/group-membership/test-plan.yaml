edit:
  users: [bob]
setting:
  read: GetGroup
  input: {GroupName: "{{group}}"}
  at: Users.0.UserName
  created: /ann$/
  edited: /bob$/
  deleted: null
fields:
  group:
    refs: [developers, other]
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: Group, metadata: {name: other}, spec: {forProvider: {}}}
