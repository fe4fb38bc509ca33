- why: A Secret has no value of its own. A SecretVersion brings one.
  actions:
    Secret: [secretsmanager:GetRandomPassword, secretsmanager:GetSecretValue]
- why: Only CloudFormation's list handler needs it. These kinds are read by their secret.
  actions:
    SecretPolicy: [secretsmanager:ListSecrets]
    SecretRotation: [secretsmanager:ListSecrets]
- why: It is for the role of a partner's rotation, which the kind has no field for.
  actions:
    SecretRotation: [iam:PassRole]
