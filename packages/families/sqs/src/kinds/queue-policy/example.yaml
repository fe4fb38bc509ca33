apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata: {name: uploads}
spec:
  forProvider: {region: us-east-1, name: uploads}
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: QueuePolicy
metadata: {name: uploads}
spec:
  forProvider:
    region: us-east-1
    queueUrlRef: {name: uploads}
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [
          {
            "Effect": "Allow",
            "Principal": {"AWS": ["123456789012"]},
            "Action": ["sqs:ReceiveMessage", "sqs:SendMessage"],
            "Resource": "arn:aws:sqs:us-east-1:123456789012:uploads"
          }
        ]
      }
