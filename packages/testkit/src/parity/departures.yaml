# Everything in which `npm run test:parity` lets Hawser differ from Terraform. The suite fails on a difference that is
# not here, and a complete run also fails on an example or a path here that it did not need.

# Examples that Terraform cannot make. `error` is a part of the message that it must fail with.
notRun:
  - example: mq/User
    error: has no resource for mq/User
    reason: only upstream's fork of the Terraform provider has this resource

# `in` is aws (what was created), status (status.atProvider against Terraform's state) or adoption (a write or warning).
# `terraform` and `hawser` list the values that each side may have, with null for none. Left out, it may have any.
departures:
  - in: status
    at: ["*"]
    terraform: ["", 0, false]
    hawser: [null]
    reason: Terraform stores a zero value for what AWS does not report and the spec does not set. Hawser leaves it out.

  - in: status
    at: [rds/Cluster.engineVersion, rds/Instance.engineVersion, mq/Broker.engineVersion]
    terraform: ["16", "8.0", "5.18"]
    hawser: ["16.5", "8.0.42", "5.18.4"]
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
    at:
      - apigatewayv2/Stage.lastDeploymentStatusMessage
      - ecs/Service.pendingCount
      - ecs/Service.rolloutState
      - ecs/Service.runningCount
    terraform: [null]
    reason: Terraform has no such attributes. They tell an operator how a deployment is going.

  - in: adoption
    at: [apigatewayv2/Stage.warning]
    hawser: ["the stage serves nothing, as AWS reports: Deployment attempt failed: the API has no routes."]
    reason: The stage that the APIMapping example needs has no routes, which Terraform does not remark on.

  - in: status
    at: [rds/InstanceState.id]
    terraform: [null]
    reason: Terraform's resource has no id. Hawser gives the instance's identifier, which is also the external name.

  - in: status
    at: [ecs/TaskDefinition.containerDefinitions.cpu]
    terraform: [null]
    hawser: [0]
    reason: AWS reports 0 for a container with no CPU share. Terraform drops it, and Hawser keeps the document whole.
