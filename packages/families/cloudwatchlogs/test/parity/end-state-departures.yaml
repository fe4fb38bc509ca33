# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
notRun: []

departures:
  - in: status
    at: [cloudwatchlogs/Definition.arn]
    terraform: [null]
    reason: Upstream's API has it, and the pinned Terraform provider does not.
  - in: status
    at: [cloudwatchlogs/ResourcePolicy.policyDocument.Statement.Principal.Service]
    reason: Terraform repeats the spec's spelling of a policy. Hawser reports AWS's.
  - in: status
    at: [cloudwatchlogs/SubscriptionFilter.id]
    reason: Terraform's id is the same for all filters of a group. Hawser's is Terraform's import id, which names one.
