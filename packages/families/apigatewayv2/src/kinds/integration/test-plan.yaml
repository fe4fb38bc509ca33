edit:
  integrationUri: https://orders-v2.example.com
  requestParameters: {"append:header.x-tier": gold}
fields:
  connectionId:
    refs: [one, two]
    with: {connectionType: VPC_LINK}
    needs: &links
      - apiVersion: apigatewayv2.aws.upbound.io/v1beta1
        kind: VPCLink
        metadata: {name: one}
        spec: &link {forProvider: {region: us-east-1, name: link, subnetIds: [subnet-1], securityGroupIds: [sg-1]}}
      - {apiVersion: apigatewayv2.aws.upbound.io/v1beta1, kind: VPCLink, metadata: {name: two}, spec: *link}
  connectionType: {values: [VPC_LINK, INTERNET], with: {connectionIdRef: {name: one}}, needs: *links}
  payloadFormatVersion:
    values: ["2.0", "1.0"]
    with:
      integrationType: AWS_PROXY
      integrationMethod: POST
      integrationUri: arn:aws:lambda:us-east-1:123456789012:function:orders
  timeoutMilliseconds: {values: [5000, 6000]}
