setting:
  read: GetLifecyclePolicy
  input: {repositoryName: "{{repository}}"}
  at: lifecyclePolicyText
  created: /untagged/
  edited: /"countNumber":300/
  deleted: LifecyclePolicyNotFoundException
edit:
  policy: &other '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":300},"action":{"type":"expire"}}]}'
fields:
  policy:
    values:
      - '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":200},"action":{"type":"expire"}}]}'
      - *other
  repository:
    refs: [orders, other]
    needs:
      - {apiVersion: ecr.aws.upbound.io/v1beta2, kind: Repository, metadata: {name: other}, spec: {forProvider: {region: us-east-1}}}
