import type { FamilySettings } from "@hawser/binding";

export default {
  name: "apigatewayv2",
  sdk: { package: "@aws-sdk/client-apigatewayv2", client: "ApiGatewayV2Client" },
  tags: { add: "TagResource", remove: "UntagResource" },
} satisfies FamilySettings;
