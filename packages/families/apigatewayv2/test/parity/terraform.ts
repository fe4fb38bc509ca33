import type { TerraformFacts } from "@hawser/testkit";

export default {
  variants: [
    {
      name: "WEBSOCKET",
      example: "apigatewayv2/API",
      with: { protocolType: "WEBSOCKET", corsConfiguration: null, routeSelectionExpression: "$request.body.action" },
      leaves: ["apiKeySelectionExpression", "description", "disableExecuteApiEndpoint", "ipAddressType", "version"],
    },
  ],
  accepted: {
    apiKeySelectionExpression: ["$context.authorizer.usageIdentifierKey", "$request.header.x-api-key"],
    authorizerPayloadFormatVersion: ["1.0", "2.0"],
    integrationMethod: ["GET", "POST"],
  },
  generatedIds:
    /^((Api|ApiMapping|Authorizer|Deployment|Integration(Response)?|Model|Route(Response)?|VpcLink|HostedZone)Id|ApiGatewayDomainName)$/,
  unordered: /^Allow(Headers|Methods|Origins)$/i,
} satisfies TerraformFacts;
