# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at: [rds/Cluster.engineVersion, rds/Instance.engineVersion]
    terraform: ["16", "8.0"]
    hawser: ["16.5", "8.0.42"]
    reason: Terraform repeats a version prefix from the spec. Hawser reports the version that runs.

  - in: status
    at:
      - rds/Cluster.autoMinorVersionUpgrade
      - rds/Cluster.manageMasterUserPassword
      - rds/Cluster.masterUserSecretKmsKeyId
      - rds/Instance.manageMasterUserPassword
      - rds/Instance.masterUserSecretKmsKeyId
      - rds/Snapshot.storageType
    terraform: [null, ""]
    reason: Terraform leaves these empty, and Hawser reports what is true of the resource.

  - in: status
    at: [rds/InstanceState.id]
    terraform: [null]
    reason: Terraform's resource has no id. Hawser gives the instance's identifier, which is also the external name.
