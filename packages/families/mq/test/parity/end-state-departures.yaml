# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
notRun:
  - example: mq/User
    error: has no resource for mq/User
    reason: only upstream's fork of the Terraform provider has this resource

departures:
  - in: status
    at: [mq/Broker.engineVersion]
    terraform: ["5.18"]
    hawser: ["5.18.4"]
    reason: Terraform repeats a version prefix from the spec. Hawser reports the version that runs.
