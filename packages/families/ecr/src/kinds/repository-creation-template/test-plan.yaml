edit:
  description: Cached and replicated images
  appliedFor: [PULL_THROUGH_CACHE, REPLICATION]
fields:
  encryptionConfiguration.encryptionType: {values: [KMS, KMS_DSSE]}
  encryptionConfiguration.kmsKey:
    with: {encryptionConfiguration: [{encryptionType: KMS}]}
  imageTagMutability: {values: [IMMUTABLE, MUTABLE]}
  imageTagMutabilityExclusionFilter:
    with: {imageTagMutability: IMMUTABLE_WITH_EXCLUSION}
    awsRefusesRemoval: needs exclusion filters
  imageTagMutabilityExclusionFilter.filter: {values: [latest, dev-*]}
  imageTagMutabilityExclusionFilter.filterType: {onlyValue: WILDCARD}
  lifecyclePolicy:
    with: {lifecyclePolicy: null}
    values:
      - '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":200},"action":{"type":"expire"}}]}'
      - '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":300},"action":{"type":"expire"}}]}'
  repositoryPolicy:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"777788889999"},"Action":"ecr:BatchGetImage"}]}'
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"444455556666"},"Action":"ecr:BatchGetImage"}]}'
