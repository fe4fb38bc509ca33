edit:
  displayName: Order events
fields:
  fifoTopic: {example: fifo, values: [true, false], with: {contentBasedDeduplication: null}}
  contentBasedDeduplication: {example: fifo}
  fifoThroughputScope: {example: fifo, values: [Topic, MessageGroup]}
  archivePolicy:
    example: fifo
    values: ['{"MessageRetentionPeriod":"7"}', '{"MessageRetentionPeriod":"30"}']
  deliveryPolicy:
    values:
      - '{"http":{"defaultThrottlePolicy":{"maxReceivesPerSecond":5}}}'
      - '{"http":{"defaultThrottlePolicy":{"maxReceivesPerSecond":9}}}'
  policy:
    values:
      - '{"Statement":[{"Effect":"Allow","Principal":{"Service":["s3.amazonaws.com"]},"Action":["sns:Publish"],"Resource":"*"}]}'
      - '{"Statement":[{"Effect":"Allow","Principal":{"AWS":["210987654321"]},"Action":["sns:Subscribe"],"Resource":"*"}]}'
  kmsMasterKeyId: {values: [alias/orders, alias/events]}
  signatureVersion: {values: [1, 2]}
  tracingConfig: {values: [PassThrough, Active]}
  applicationFailureFeedbackRoleArn: &role
    values: ["arn:aws:iam::123456789012:role/sns-logs", "arn:aws:iam::123456789012:role/sns-audit"]
  applicationSuccessFeedbackRoleArn: *role
  applicationSuccessFeedbackSampleRate: &rate {values: [10, 50]}
  firehoseFailureFeedbackRoleArn: *role
  firehoseSuccessFeedbackRoleArn: *role
  firehoseSuccessFeedbackSampleRate: *rate
  httpFailureFeedbackRoleArn: *role
  httpSuccessFeedbackRoleArn: *role
  httpSuccessFeedbackSampleRate: *rate
  lambdaFailureFeedbackRoleArn: *role
  lambdaSuccessFeedbackRoleArn: *role
  lambdaSuccessFeedbackSampleRate: *rate
  sqsFailureFeedbackRoleArn: *role
  sqsSuccessFeedbackRoleArn: *role
  sqsSuccessFeedbackSampleRate: *rate
