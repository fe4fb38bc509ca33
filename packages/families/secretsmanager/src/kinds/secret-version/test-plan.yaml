# A version outlives its object, so it is checked by the value that a reader gets.
setting:
  read: GetSecretValue
  input: { SecretId: "{{secretId}}" }
  at: SecretString
  created: example-only-key
  edited: example-only-next-key
edit:
  secretStringSecretRef: { key: next }
fields:
  secretBinary:
    with: { secretStringSecretRef: null }
    values: [{ namespace: default, name: bytes, key: first }, { namespace: default, name: bytes, key: second }]
    needs:
      - apiVersion: v1
        kind: Secret
        metadata: { name: bytes, namespace: default }
        stringData: { first: AP+A/g==, second: /wAB }
  secretStringWo: { with: { secretStringSecretRef: null, secretStringWoVersion: 1 } }
  secretStringWoVersion:
    with:
      secretStringSecretRef: null
      secretStringWoSecretRef: { namespace: default, name: api-key, key: key }
  versionStages: { values: [[AWSCURRENT, blue], [AWSCURRENT, green]] }
  secretId:
    refs: [api-key, other]
    needs:
      - apiVersion: secretsmanager.aws.upbound.io/v1beta1
        kind: Secret
        metadata: { name: other }
        spec: { forProvider: { region: us-east-1, name: other } }
