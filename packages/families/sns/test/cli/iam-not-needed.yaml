# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: >-
    CloudFormation's topic also holds subscriptions and a data protection policy, and a Topic has neither.
  actions:
    Topic:
      - sns:GetDataProtectionPolicy
      - sns:ListSubscriptionsByTopic
      - sns:PutDataProtectionPolicy
      - sns:Subscribe
      - sns:Unsubscribe
- why: >-
    Hawser passes a role's ARN on, and never reads the role.
  actions:
    Topic:
      - iam:GetRole
    TopicSubscription:
      - iam:GetRole
