setting:
  read: GetRegistryPolicy
  at: policyText
  created: /111122223333/
  edited: /444455556666/
  deleted: RegistryPolicyNotFoundException
edit:
  policy: &other '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"444455556666"},"Action":"ecr:ReplicateImage","Resource":"*"}]}'
fields:
  policy:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"777788889999"},"Action":"ecr:ReplicateImage","Resource":"*"}]}'
      - *other
