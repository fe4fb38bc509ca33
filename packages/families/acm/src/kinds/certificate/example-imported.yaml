# A self-signed certificate, whose key was made for this example and protects nothing.
apiVersion: v1
kind: Secret
metadata: {name: shop-tls}
stringData:
  tls.key: |
    -----BEGIN EC PRIVATE KEY-----
    MHcCAQEEIMl+4KIXmsEc5Tmx7tjRSQIk9zo/XYSUoFX+ASMWWetdoAoGCCqGSM49
    AwEHoUQDQgAE98dpPWN4dmAqmQ8G07lpGs2bDzKdMoqpHNZszYEW7fS850SM3kz3
    zijG44mOClWgq7MJ3Aobv9ywuFfGpA2rOQ==
    -----END EC PRIVATE KEY-----
---
apiVersion: acm.aws.upbound.io/v1beta2
kind: Certificate
metadata: {name: self-signed}
spec:
  forProvider:
    region: us-east-1
    privateKeySecretRef: {name: shop-tls, namespace: default, key: tls.key}
    certificateBody: |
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
    tags: {team: shop}
