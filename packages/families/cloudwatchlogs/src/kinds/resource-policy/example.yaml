apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: ResourcePolicy
metadata: {name: dns-queries}
spec:
  forProvider:
    region: us-east-1
    policyDocument: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": ["route53.amazonaws.com"]}, "Action": ["logs:PutLogEvents", "logs:CreateLogStream"], "Resource": "*"}]
      }
