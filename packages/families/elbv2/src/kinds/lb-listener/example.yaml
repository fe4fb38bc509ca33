apiVersion: elbv2.aws.upbound.io/v1beta2
kind: LB
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    name: shop
    subnets: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
---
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
---
apiVersion: elbv2.aws.upbound.io/v1beta2
kind: LBListener
metadata: {name: https}
spec:
  forProvider:
    region: us-east-1
    loadBalancerArnRef: {name: shop}
    port: 443
    protocol: HTTPS
    certificateArn: arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000001
    sslPolicy: ELBSecurityPolicy-TLS13-1-2-2021-06
    mutualAuthentication: {mode: "off"}
    defaultAction:
      - type: forward
        targetGroupArnRef: {name: web}
    tags: {team: shop}
