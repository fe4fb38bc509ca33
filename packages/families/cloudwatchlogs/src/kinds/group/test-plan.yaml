edit:
  retentionInDays: 90
  tags: {team: checkout}
fields:
  retentionInDays: {values: [7, 14]}
  logGroupClass: {values: [INFREQUENT_ACCESS, STANDARD]}
  kmsKeyId:
    values:
      - arn:aws:kms:us-east-1:123456789012:key/11111111-1111-4111-8111-111111111111
      - arn:aws:kms:us-east-1:123456789012:key/22222222-2222-4222-8222-222222222222
