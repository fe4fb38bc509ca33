# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at:
      - sqs/QueuePolicy.policy.Statement.Action
      - sqs/QueuePolicy.policy.Statement.Principal.AWS
    reason: Terraform repeats the spec's spelling of a policy. Hawser reports AWS's.
