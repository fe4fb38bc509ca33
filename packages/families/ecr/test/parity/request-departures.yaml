# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

LifecyclePolicy:
  - in: [example/edit, policy/edit]
    what: [+PutLifecyclePolicy]
    reason: The put replaces a policy in place. The pinned Terraform provider deletes it first, and later ones do not.
    source: lifecycle_policy.go in Terraform's provider, where the update has since become this call

PullThroughCacheRule:
  - what: [-DeletePullThroughCacheRule.registryId]
    <<: &ownRegistry
      reason: Terraform repeats the id that it read, which is always the caller's own account.
      source: the SDK on registryId, which defaults to the caller's registry

ReplicationConfiguration:
  - in: [replicationConfiguration.rule.repositoryFilter.filter/zero]
    what: ['-PutReplicationConfiguration.replicationConfiguration.rules.repositoryFilters.filter=""', refused]
    reason: Empty text is unset, so AWS says that the filter is missing. Terraform sends it, and it names no prefix.
    source: the SDK on RepositoryFilter, whose filter is required

Repository:
  - what: [-PutImageScanningConfiguration.registryId, -PutImageTagMutability.registryId, -DeleteRepository.registryId]
    <<: *ownRegistry
  - what:
      - +CreateRepository.imageScanningConfiguration.scanOnPush=false
      - +PutImageScanningConfiguration.imageScanningConfiguration.scanOnPush=false
      - +DeleteRepository.force=false
    reason: Hawser sends a false. Terraform's SDK leaves it out, which means the same.
    source: the SDK on each member, which is optional and acts only when true

RepositoryCreationTemplate:
  - in: [encryptionConfiguration.kmsKey/zero, encryptionConfiguration.kmsKey/set, encryptionConfiguration.kmsKey/remove]
    what: [+UpdateRepositoryCreationTemplate]
    reason: >-
      Taking the key out of the block goes back to the key that AWS manages, as the same spec would on a create.
      Terraform computes the key, so it keeps the old one without a word.
    source: the SDK on kmsKey, and repository_creation_template.go in Terraform's provider

RepositoryPolicy:
  - what: [-DeleteRepositoryPolicy.registryId]
    <<: *ownRegistry
