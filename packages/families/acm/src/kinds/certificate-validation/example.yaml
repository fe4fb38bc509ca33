apiVersion: acm.aws.upbound.io/v1beta2
kind: Certificate
metadata: {name: shop}
spec:
  forProvider: {region: us-east-1, domainName: shop.example.com, validationMethod: DNS}
---
apiVersion: acm.aws.upbound.io/v1beta1
kind: CertificateValidation
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    certificateArnRef: {name: shop}
