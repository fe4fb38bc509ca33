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
- why: CloudFormation's type also holds policies, groups and a password. Here each is an object of another kind.
  actions:
    Group:
      - iam:AttachGroupPolicy
      - iam:DeleteGroupPolicy
      - iam:DetachGroupPolicy
      - iam:GetGroupPolicy
      - iam:ListAttachedGroupPolicies
      - iam:ListGroupPolicies
      - iam:PutGroupPolicy
    User:
      - iam:AddUserToGroup
      - iam:AttachUserPolicy
      - iam:CreateLoginProfile
      - iam:GetUserPolicy
      - iam:PutUserPolicy
      - iam:UpdateLoginProfile
- why: These kinds too have their tags in their descriptions.
  actions:
    ServerCertificate: [iam:ListServerCertificateTags]
    User: [iam:ListUserTags]
- why: As in Terraform, a person enables the device, with two of its codes.
  actions:
    VirtualMfaDevice: [iam:EnableMFADevice]
