apiVersion: iam.aws.upbound.io/v1beta1
kind: Policy
metadata: {name: read-orders}
spec:
  forProvider:
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::orders/*"}]
      }
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata: {name: orders}
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "ecs-tasks.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
    description: Runs the orders service
    maxSessionDuration: 7200
    managedPolicyArnsRefs: [{name: read-orders}]
    inlinePolicy:
      - name: send-receipts
        policy: |
          {
            "Version": "2012-10-17",
            "Statement": [{"Effect": "Allow", "Action": "ses:SendEmail", "Resource": "*"}]
          }
    tags: {team: shop}
