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
kind: LBListener
metadata: {name: https}
spec:
  forProvider:
    region: us-east-1
    loadBalancerArnRef: {name: shop}
    port: 443
    certificateArn: arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000001
    mutualAuthentication: {mode: "off"}
    defaultAction:
      - type: fixed-response
        fixedResponse: {contentType: text/plain, statusCode: "404"}
---
apiVersion: elbv2.aws.upbound.io/v1beta1
kind: LBListenerCertificate
metadata: {name: second-domain}
spec:
  forProvider:
    region: us-east-1
    listenerArnRef: {name: https}
    certificateArn: arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000002
