apiVersion: elbv2.aws.upbound.io/v1beta1
kind: LBTrustStore
metadata: {name: partners}
spec:
  forProvider:
    region: us-east-1
    name: partners
    caCertificatesBundleS3Bucket: example-certificates
    caCertificatesBundleS3Key: partners.pem
    tags: {team: shop}
