apiVersion: apigatewayv2.aws.upbound.io/v1beta1
kind: VPCLink
metadata: {name: backends}
spec:
  forProvider:
    region: us-east-1
    name: backends
    subnetIds: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]
    securityGroupIds: [sg-0a1b2c3d4e5f60003]
