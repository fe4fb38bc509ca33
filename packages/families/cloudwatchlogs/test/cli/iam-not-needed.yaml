# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: >-
    CloudFormation's type has properties that this kind lacks: data protection, indexes, bearer tokens and a policy.
  actions:
    Group:
      - firehose:TagDeliveryStream
      - logs:CreateLogDelivery
      - logs:DeleteDataProtectionPolicy
      - logs:DeleteIndexPolicy
      - logs:DeleteResourcePolicy
      - logs:DescribeIndexPolicies
      - logs:DescribeResourcePolicies
      - logs:GetDataProtectionPolicy
      - logs:PutBearerTokenAuthentication
      - logs:PutDataProtectionPolicy
      - logs:PutIndexPolicy
      - logs:PutResourcePolicy
    Destination:
      - logs:PutDestinationPolicy
- why: >-
    It is the name of an operation in S3's access logs, and no action of IAM.
  actions:
    AccountPolicy:
      - s3:REST.PUT.OBJECT
    Group:
      - s3:REST.PUT.OBJECT
