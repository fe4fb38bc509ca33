apiVersion: elbv2.aws.upbound.io/v1beta2
kind: LB
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    name: shop
    subnets: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
    securityGroups: [sg-0a1b2c3d4e5f60001]
    idleTimeout: 120
    dropInvalidHeaderFields: true
    tags: {team: shop}
