# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at:
      - secretsmanager/SecretPolicy.policy.Statement.Action
      - secretsmanager/SecretPolicy.policy.Statement.Principal.AWS
    reason: Terraform repeats the spec's spelling of a policy. Hawser reports AWS's.
  - in: status
    at:
      - secretsmanager/SecretVersion.hasSecretStringWo
    terraform: [null]
    hawser: [false]
    reason: Terraform sets it only when it is true.
  - in: status
    at:
      - secretsmanager/SecretVersion.secretArn
    terraform: [null]
    reason: Upstream's API has it, and the pinned Terraform provider does not.
