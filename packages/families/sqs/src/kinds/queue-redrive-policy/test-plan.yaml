edit:
  redrivePolicy: '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:failed-orders","maxReceiveCount":7}'
fields:
  redrivePolicy:
    values:
      - '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:failed-orders","maxReceiveCount":3}'
      - '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:failed-orders","maxReceiveCount":7}'
