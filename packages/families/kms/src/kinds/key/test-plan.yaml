edit:
  description: Orders and returns
  rotationPeriodInDays: 90
  tags: {team: returns}
fields:
  policy:
    values:
      - &policy '{"Version":"2012-10-17","Statement":[{"Sid":"One","Effect":"Allow","Principal":{"AWS":["123456789012"]},"Action":["kms:*"],"Resource":"*"}]}'
      - &other '{"Version":"2012-10-17","Statement":[{"Sid":"Two","Effect":"Allow","Principal":{"AWS":["123456789012"]},"Action":["kms:*"],"Resource":"*"}]}'
  bypassPolicyLockoutSafetyCheck: {with: {policy: *policy}, edit: {policy: *other}}
  deletionWindowInDays: {values: [10, 20]}
  rotationPeriodInDays: {values: [100, 200]}
  customerMasterKeySpec: {values: [RSA_2048, RSA_3072], with: &fixed {enableKeyRotation: null, rotationPeriodInDays: null}}
  keyUsage: {values: [SIGN_VERIFY, ENCRYPT_DECRYPT], with: {<<: *fixed, customerMasterKeySpec: RSA_2048}}
  customKeyStoreId: {values: [cks-1234567890abcdef0, cks-1234567890abcdef1], with: *fixed}
  xksKeyId: {with: {<<: *fixed, customKeyStoreId: cks-1234567890abcdef0}}
