edit:
  imageTagMutability: MUTABLE
  imageScanningConfiguration: {scanOnPush: false}
  tags: {team: checkout}
fields:
  encryptionConfiguration.encryptionType: {values: [KMS, AES256]}
  encryptionConfiguration.kmsKey:
    with: {encryptionConfiguration: [{encryptionType: KMS}]}
  imageTagMutabilityExclusionFilter:
    with: {imageTagMutability: IMMUTABLE_WITH_EXCLUSION}
    awsRefusesRemoval: needs exclusion filters
  imageTagMutabilityExclusionFilter.filter: {values: [latest, dev-*]}
  imageTagMutabilityExclusionFilter.filterType: {onlyValue: WILDCARD}
