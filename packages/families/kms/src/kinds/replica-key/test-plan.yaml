edit:
  description: Orders and returns, in the west
fields:
  policy:
    values:
      - &policy '{"Version":"2012-10-17","Statement":[{"Sid":"One","Effect":"Allow","Principal":{"AWS":["123456789012"]},"Action":["kms:*"],"Resource":"*"}]}'
      - &other '{"Version":"2012-10-17","Statement":[{"Sid":"Two","Effect":"Allow","Principal":{"AWS":["123456789012"]},"Action":["kms:*"],"Resource":"*"}]}'
  bypassPolicyLockoutSafetyCheck: {with: {policy: *policy}, edit: {policy: *other}}
  deletionWindowInDays: {values: [10, 20]}
  primaryKeyArn:
    values: ["{{Key/orders arn}}", "arn:aws:kms:us-east-1:123456789012:key/mrk-00000000000000000000000000000000"]
