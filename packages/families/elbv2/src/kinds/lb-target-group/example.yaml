apiVersion: elbv2.aws.upbound.io/v1beta2
kind: LBTargetGroup
metadata: {name: web}
spec:
  forProvider:
    region: us-east-1
    name: web
    port: 8080
    protocol: HTTP
    targetType: ip
    vpcId: vpc-0123456789abcdef0
    deregistrationDelay: "30"
    healthCheck: {path: /healthz, interval: 15}
    tags: {team: shop}
