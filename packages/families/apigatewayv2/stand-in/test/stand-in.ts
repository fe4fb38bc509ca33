import { dirname } from "node:path";
import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { serviceIn } from "@hawser/stand-in";
import { startForTests } from "@hawser/stand-in/testing";
import type hooks from "../hooks.ts";

export { refused } from "@hawser/stand-in/testing";

export const { aws, clients, newAccount } = await startForTests<{ gateway: ApiGatewayV2 }, ReturnType<typeof hooks>>(
  [serviceIn(dirname(import.meta.dirname))],
  (config) => ({ gateway: new ApiGatewayV2(config) }),
);
