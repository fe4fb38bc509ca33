setting:
  read: GetRepositoryPolicy
  input: {repositoryName: "{{repository}}"}
  at: policyText
  created: /111122223333/
  edited: /444455556666/
  deleted: RepositoryPolicyNotFoundException
edit:
  policy: &other '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"444455556666"},"Action":"ecr:BatchGetImage"}]}'
fields:
  policy:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"777788889999"},"Action":"ecr:BatchGetImage"}]}'
      - *other
  repository:
    refs: [orders, other]
    needs:
      - {apiVersion: ecr.aws.upbound.io/v1beta2, kind: Repository, metadata: {name: other}, spec: {forProvider: {region: us-east-1}}}
