edit:
  name: members
  jwtConfiguration: {issuer: "https://id.example.com", audience: [shop, warehouse]}
fields:
  authorizerResultTtlInSeconds: &lambda
    with:
      authorizerType: REQUEST
      jwtConfiguration: null
      authorizerPayloadFormatVersion: "2.0"
      authorizerUri: arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/check/invocations
  enableSimpleResponses: *lambda
  authorizerType: {awsRefusesChange: AuthorizerUri}
