apiVersion: acm.aws.upbound.io/v1beta2
kind: Certificate
metadata: {name: internal}
spec:
  forProvider:
    region: us-east-1
    domainName: orders.internal.example.com
    certificateAuthorityArn: arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/11111111-1111-4111-8111-111111111111
    keyAlgorithm: EC_prime256v1
    tags: {team: shop}
