import type { FamilyConfig } from "@hawser/binding";
import api from "./api/config.ts";
import integration from "./integration/config.ts";
import route from "./route/config.ts";

export default {
  name: "apigatewayv2",
  sdk: { package: "@aws-sdk/client-apigatewayv2", client: "ApiGatewayV2Client" },
  tags: { add: "TagResource", remove: "UntagResource" },
  kinds: [api, integration, route],
} satisfies FamilyConfig;
