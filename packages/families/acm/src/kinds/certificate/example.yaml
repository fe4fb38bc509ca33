apiVersion: acm.aws.upbound.io/v1beta2
kind: Certificate
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    domainName: shop.example.com
    subjectAlternativeNames: [www.shop.example.com]
    validationMethod: DNS
    tags: {team: shop}
