edit:
  targetArn: arn:aws:kinesis:us-east-1:123456789012:stream/archive
  tags: {team: security}
fields:
  targetArn:
    values: [arn:aws:kinesis:us-east-1:123456789012:stream/one, arn:aws:kinesis:us-east-1:123456789012:stream/two]
  roleArn: {values: [arn:aws:iam::123456789012:role/one, arn:aws:iam::123456789012:role/two]}
