# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: CloudFormation's target group lists its targets. Here they are objects of their own.
  actions:
    LBTargetGroup:
      - elasticloadbalancing:DeregisterTargets
      - elasticloadbalancing:DescribeTargetHealth
      - elasticloadbalancing:RegisterTargets
- why: The kind has no field that names or makes a secret.
  actions:
    LBTargetGroup:
      - secretsmanager:CreateSecret
