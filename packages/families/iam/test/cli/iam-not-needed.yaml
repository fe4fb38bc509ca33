# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: Hawser takes the tags from the resource's description.
  actions:
    OpenIDConnectProvider: [iam:ListOpenIDConnectProviderTags]
    Role: [iam:ListRoleTags]
    SAMLProvider: [iam:ListSAMLProviderTags]
- why: CloudFormation's type also attaches the policy. Here each attachment is an object of another kind.
  actions:
    Policy:
      - iam:AttachGroupPolicy
      - iam:AttachRolePolicy
      - iam:AttachUserPolicy
      - iam:DetachGroupPolicy
      - iam:DetachRolePolicy
      - iam:DetachUserPolicy
- why: Only `hawser import` and `hawser orphans` list policies.
  actions:
    Policy: [iam:ListPolicies]
- why: Neither Hawser nor Terraform calls IAM Identity Center, and IAM's API has no such update.
  actions:
    OpenIDConnectProvider: [iam:UpdateOpenIDConnectProvider, sso:ListInstances]
    SAMLProvider: [sso:ListInstances]
