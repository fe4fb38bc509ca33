edit:
  description: Orders and returns
  enabled: false
fields:
  policy:
    values:
      - &policy '{"Version":"2012-10-17","Statement":[{"Sid":"One","Effect":"Allow","Principal":{"AWS":["123456789012"]},"Action":["kms:*"],"Resource":"*"}]}'
      - &other '{"Version":"2012-10-17","Statement":[{"Sid":"Two","Effect":"Allow","Principal":{"AWS":["123456789012"]},"Action":["kms:*"],"Resource":"*"}]}'
  bypassPolicyLockoutSafetyCheck: {with: {policy: *policy}, edit: {policy: *other}}
  deletionWindowInDays: {values: [10, 20]}
  keyMaterialBase64:
    values: [{name: same, namespace: default, key: base64}, {name: other, namespace: default, key: base64}]
    awsRefusesChange: IncorrectKeyMaterialException
    needs:
      - {apiVersion: v1, kind: Secret, metadata: {name: same}, stringData: {base64: dGhpcnR5LXR3byBieXRlcyBmb3IgYW4gZXhhbXBsZS4=}}
      - {apiVersion: v1, kind: Secret, metadata: {name: other}, stringData: {base64: dGhpcnR5LXR3byBvdGhlciBieXRlcywgYXMgd2VsbC4=}}
  validTo: {values: ["2099-01-01T00:00:00Z", "2099-06-01T00:00:00Z"]}
  keySpec: {values: [HMAC_256, HMAC_224], with: {keyUsage: GENERATE_VERIFY_MAC}}
  keyUsage: {values: [GENERATE_VERIFY_MAC, ENCRYPT_DECRYPT], with: {keySpec: HMAC_256}}
