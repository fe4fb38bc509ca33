apiVersion: sns.aws.upbound.io/v1beta1
kind: Topic
metadata: {name: alarms}
spec:
  forProvider:
    region: us-east-1
---
apiVersion: sns.aws.upbound.io/v1beta1
kind: TopicPolicy
metadata: {name: alarms}
spec:
  forProvider:
    region: us-east-1
    arnRef: {name: alarms}
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Sid": "Alarms",
          "Effect": "Allow",
          "Principal": {"Service": ["cloudwatch.amazonaws.com"]},
          "Action": ["sns:Publish"],
          "Resource": "*",
          "Condition": {"StringEquals": {"aws:SourceAccount": "123456789012"}}
        }]
      }
