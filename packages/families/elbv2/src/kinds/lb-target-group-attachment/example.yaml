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
apiVersion: elbv2.aws.upbound.io/v1beta1
kind: LBTargetGroupAttachment
metadata: {name: web-1}
spec:
  forProvider:
    region: us-east-1
    targetGroupArnRef: {name: web}
    targetId: 10.0.1.10
    port: 8081
