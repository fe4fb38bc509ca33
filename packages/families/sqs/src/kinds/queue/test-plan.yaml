edit: {visibilityTimeoutSeconds: 300}
fields:
  fifoQueue: {values: [true, false], with: {name: jobs.fifo}}
  contentBasedDeduplication: {values: [true, false], with: &fifo {name: jobs.fifo, fifoQueue: true}}
  deduplicationScope: {values: [messageGroup, queue], with: *fifo}
  fifoThroughputLimit:
    values: [perMessageGroupId, perQueue]
    with: {<<: *fifo, deduplicationScope: messageGroup}
  kmsDataKeyReusePeriodSeconds: {values: [600, 900], with: {kmsMasterKeyId: alias/aws/sqs}}
  maxMessageSize: {values: [2048, 4096]}
  messageRetentionSeconds: {values: [3600, 7200]}
  receiveWaitTimeSeconds: {values: [5, 10]}
  policy:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":["sqs:SendMessage"],"Resource":"*"}]}'
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":["sqs:GetQueueUrl"],"Resource":"*"}]}'
  redriveAllowPolicy:
    values: ['{"redrivePermission":"allowAll"}', '{"redrivePermission":"denyAll"}']
  redrivePolicy:
    values:
      - '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:failed-jobs","maxReceiveCount":3}'
      - '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:failed-jobs","maxReceiveCount":7}'
    needs:
      - apiVersion: sqs.aws.upbound.io/v1beta1
        kind: Queue
        metadata: {name: failed-jobs}
        spec:
          forProvider: {region: us-east-1, name: failed-jobs}
