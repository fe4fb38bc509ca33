apiVersion: v1
kind: Secret
metadata: {name: shop-tls, namespace: default}
# AWS wants the certificate's own key here, in PEM.
stringData: {tls.key: example-only-private-key}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: ServerCertificate
metadata: {name: shop}
spec:
  forProvider:
    path: /cloudfront/
    privateKeySecretRef: {namespace: default, name: shop-tls, key: tls.key}
    tags: {team: platform}
    certificateBody: |
      -----BEGIN CERTIFICATE-----
      MIIDEzCCAfugAwIBAgIUSjEH3J0MwxAWGT0owyJujMsDK14wDQYJKoZIhvcNAQEL
      BQAwGDEWMBQGA1UEAwwNYS5leGFtcGxlLmNvbTAgFw0yNjEyMjkyMDI2NTZaGA8y
      MTI2MTIwNTIwMjY1NlowGDEWMBQGA1UEAwwNYS5leGFtcGxlLmNvbTCCASIwDQYJ
      KoZIhvcNAQEBBQADggEPADCCAQoCggEBAN9lsINAOu4bpgOkdkN/g9PcmYLN8USN
      x2FP7VqTydaXhmvQNV1S3fKWO0SFg4UJYrsvRIzm09KraMZG9mP3uZk0y2JXlPcS
      udxfPm3SdViFMHv6rxNuYj390KWEvUXcvjGCMZeG+ABy9QxRdAC2FEJz1jfd7O0x
      +nXsnBHuuUc6P0FiQjqkuF+01G+6Ouel64m6x44ZV9aG8x/T4T8jwp61QrQ4egax
      pOLsjVZU1xytnsX5Yw+I+8+zJvQ9f40e2tEE5onSx91b0mYclMxbfd4DRKsSAeuC
      VrYzN7KvHvpo0FziJ9C9Y2hui3PoAXHSgUy0GsQn1c1slpYRfnnJORkCAwEAAaNT
      MFEwHQYDVR0OBBYEFE6rKVKQ4Bd12grAI1WwyPoD4E++MB8GA1UdIwQYMBaAFE6r
      KVKQ4Bd12grAI1WwyPoD4E++MA8GA1UdEwEB/wQFMAMBAf8wDQYJKoZIhvcNAQEL
      BQADggEBAEsPGk8AUQtzgpT5CBKO4EqbMczxhtaSka5zV42nhpc6WJY9YmXMnfEW
      bW99SKXW/GqmqfWdpbG8m1b2I8EK6pILofLxlXMhx7Xbb2Az8Tf7QYqxDXAka044
      qLfPDvEmvsa2QaH2cZK6j0lpOMkkD0tk1HSFOvprj79Uqg9PVhewuI/Y5uQ7+7fu
      gNL8itCW0wdViRmc7iYH8iMd3iRJy3m2jq1+LA+00eYqdc2f4OcV1w5cxNc6qFfI
      Lt9cXyIDOzuRp1zQBXyohuv345gM0aExURuXNxl9KMFaXxO1ugdYBqtj9Un4MrvR
      g3t9QHYabp8zvEkla4xGD1waIdiEC+o=
      -----END CERTIFICATE-----
