edit:
  tags: {team: checkout}
fields:
  domainName: {values: [one.example.com, two.example.com]}
  subjectAlternativeNames: {values: [["*.example.com"], [example.com]]}
  keyAlgorithm: {values: [EC_prime256v1, RSA_2048]}
  options.export: {awsRefusesChange: cannot be changed}
  validationOption: {with: {validationMethod: EMAIL}}
  validationOption.domainName: {values: [shop.example.com, www.shop.example.com]}
  validationOption.validationDomain: {values: [example.com, shop.example.com]}
  certificateAuthorityArn:
    example: private
    values:
      - arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/22222222-2222-4222-8222-222222222222
      - arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/33333333-3333-4333-8333-333333333333
  # The second is longer than the certificate lasts. A renewal itself needs a clock, and is in certificate.test.ts.
  earlyRenewalDuration: {example: private, values: [P30D, P2Y], edit: {tags: {team: checkout}}}
  # Both are for the example's key.
  certificateBody: &bodies
    example: imported
    values:
      - |
        -----BEGIN CERTIFICATE-----
        MIIBlzCCAT6gAwIBAgICEAEwCgYIKoZIzj0EAwIwGzEZMBcGA1UEAwwQc2hvcC5l
        eGFtcGxlLmNvbTAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowGzEZ
        MBcGA1UEAwwQc2hvcC5leGFtcGxlLmNvbTBZMBMGByqGSM49AgEGCCqGSM49AwEH
        A0IABPfHaT1jeHZgKpkPBtO5aRrNmw8ynTKKqRzWbM2BFu30vOdEjN5M984oxuOJ
        jgpVoKuzCdwKG7/csLhXxqQNqzmjcDBuMB0GA1UdDgQWBBS7gocL2pr2AqFbCjbr
        K0MZOq3O+jAfBgNVHSMEGDAWgBS7gocL2pr2AqFbCjbrK0MZOq3O+jAPBgNVHRMB
        Af8EBTADAQH/MBsGA1UdEQQUMBKCEHNob3AuZXhhbXBsZS5jb20wCgYIKoZIzj0E
        AwIDRwAwRAIgWh5vhX8f1k7l5uRJU7y6PGbs+juBAQvLRm4/YtTQzgECIFAwQnUK
        yw57+xsR8HhBYPWUEoxSOvfu4DymqzfBtlCg
        -----END CERTIFICATE-----
      - |
        -----BEGIN CERTIFICATE-----
        MIIBmDCCAT6gAwIBAgICEAIwCgYIKoZIzj0EAwIwGzEZMBcGA1UEAwwQc2hvcC5l
        eGFtcGxlLmNvbTAgFw0yMDAxMDEwMDAwMDBaGA8yMTIwMDEwMTAwMDAwMFowGzEZ
        MBcGA1UEAwwQc2hvcC5leGFtcGxlLmNvbTBZMBMGByqGSM49AgEGCCqGSM49AwEH
        A0IABPfHaT1jeHZgKpkPBtO5aRrNmw8ynTKKqRzWbM2BFu30vOdEjN5M984oxuOJ
        jgpVoKuzCdwKG7/csLhXxqQNqzmjcDBuMB0GA1UdDgQWBBS7gocL2pr2AqFbCjbr
        K0MZOq3O+jAfBgNVHSMEGDAWgBS7gocL2pr2AqFbCjbrK0MZOq3O+jAPBgNVHRMB
        Af8EBTADAQH/MBsGA1UdEQQUMBKCEHNob3AuZXhhbXBsZS5jb20wCgYIKoZIzj0E
        AwIDSAAwRQIhAN6jSgPCAzD+58HF8Gt0lwz7iAtQIRjkgYnsm/7koU8nAiBvj6Pl
        pe+jHVc6m+CKZLpFpE/tgb+X/gYw4TACA7lOnA==
        -----END CERTIFICATE-----
  certificateChain: *bodies
  privateKey:
    example: imported
    # No other key fits the example's certificate, so the second Secret has the same.
    values: [{name: shop-tls, namespace: default, key: tls.key}, {name: copy, namespace: default, key: tls.key}]
    # Terraform's lives take their Secrets from the main example and from here.
    needs:
      - apiVersion: v1
        kind: Secret
        metadata: {name: shop-tls}
        stringData:
          tls.key: &key |
            -----BEGIN EC PRIVATE KEY-----
            MHcCAQEEIMl+4KIXmsEc5Tmx7tjRSQIk9zo/XYSUoFX+ASMWWetdoAoGCCqGSM49
            AwEHoUQDQgAE98dpPWN4dmAqmQ8G07lpGs2bDzKdMoqpHNZszYEW7fS850SM3kz3
            zijG44mOClWgq7MJ3Aobv9ywuFfGpA2rOQ==
            -----END EC PRIVATE KEY-----
      - {apiVersion: v1, kind: Secret, metadata: {name: copy}, stringData: {tls.key: *key}}
  privateKeyWo:
    example: imported
    with: {privateKeySecretRef: null, privateKeyWoVersion: 1}
    values: [*key, null]
  privateKeyWoVersion: {example: imported}
