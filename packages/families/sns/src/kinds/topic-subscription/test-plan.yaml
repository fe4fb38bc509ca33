edit:
  filterPolicy: '{"status": ["shipped", "returned"]}'
fields:
  protocol: {values: [sqs, lambda]}
  endpoint: {values: ["arn:aws:sqs:us-east-1:123456789012:invoices", "arn:aws:sqs:us-east-1:123456789012:refunds"]}
  endpointAutoConfirms:
    shownElsewhere: It changes only the Ready condition, which subscription.test.ts checks.
  confirmationTimeoutInMinutes:
    values: [1, 5]
    shownElsewhere: It only causes a warning, which subscription.test.ts checks.
  deliveryPolicy:
    values: ['{"throttlePolicy":{"maxReceivesPerSecond":5}}', '{"throttlePolicy":{"maxReceivesPerSecond":9}}']
  filterPolicy: {values: ['{"status":["packed"]}', '{"status":["lost"]}']}
  filterPolicyScope: {values: [MessageAttributes, MessageBody]}
  redrivePolicy:
    values:
      - '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:undelivered"}'
      - '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:dead-letters"}'
  replayPolicy:
    values:
      - '{"PointType":"Timestamp","StartingPoint":"2026-01-01T00:00:00Z"}'
      - '{"PointType":"Timestamp","StartingPoint":"2026-02-01T00:00:00Z"}'
  subscriptionRoleArn: {values: ["arn:aws:iam::123456789012:role/deliver", "arn:aws:iam::123456789012:role/stream"]}
