# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
notRun: []

departures:
  - in: status
    at:
      - ecr/LifecyclePolicy.policy.rules.rulePriority
      - ecr/LifecyclePolicy.policy.rules.selection.countNumber
      - ecr/LifecyclePolicy.policy.rules.selection.countType
      - ecr/LifecyclePolicy.policy.rules.selection.countUnit
      - ecr/LifecyclePolicy.policy.rules.selection.tagPrefixList
      - ecr/LifecyclePolicy.policy.rules.selection.tagStatus
      - ecr/RegistryPolicy.policy.Statement.Action
      - ecr/RegistryPolicy.policy.Statement.Principal.AWS
      - ecr/RepositoryPolicy.policy.Statement.Action
      - ecr/RepositoryPolicy.policy.Statement.Principal.AWS
    reason: Terraform repeats the spec's spelling of a policy. Hawser reports AWS's, with its order of rules and values.
