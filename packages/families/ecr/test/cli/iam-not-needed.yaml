# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: CloudFormation's type has the two policies as properties. Here each is a kind of its own.
  actions:
    Repository:
      - ecr:DeleteLifecyclePolicy
      - ecr:DeleteRepositoryPolicy
      - ecr:GetLifecyclePolicy
      - ecr:GetRepositoryPolicy
      - ecr:PutLifecyclePolicy
      - ecr:SetRepositoryPolicy
