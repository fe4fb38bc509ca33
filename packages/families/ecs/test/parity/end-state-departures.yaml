# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at: [ecs/Service.pendingCount, ecs/Service.rolloutState, ecs/Service.runningCount]
    terraform: [null]
    reason: Terraform has no such attributes. They tell an operator how a deployment is going.

  - in: status
    at: [ecs/TaskDefinition.containerDefinitions.cpu]
    terraform: [null]
    hawser: [0]
    reason: AWS reports 0 for a container with no CPU share. Terraform drops it, and Hawser keeps the document whole.
