edit:
  outputFormat: opentelemetry1.0
  tags: {team: security}
fields:
  firehoseArn:
    values:
      - arn:aws:firehose:us-east-1:123456789012:deliverystream/one
      - arn:aws:firehose:us-east-1:123456789012:deliverystream/two
  statisticsConfiguration.additionalStatistics: {values: [[p99], [p90, tm90]]}
