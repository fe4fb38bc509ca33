import { dirname } from "node:path";
import { ECS } from "@aws-sdk/client-ecs";
import { serviceIn } from "@hawser/stand-in";
import { startForTests } from "@hawser/stand-in/testing";
import type hooks from "../hooks.ts";

export { refused } from "@hawser/stand-in/testing";

export const { aws, clients, newAccount } = await startForTests<{ ecs: ECS }, ReturnType<typeof hooks>>(
  [serviceIn(dirname(import.meta.dirname))],
  (config) => ({ ecs: new ECS(config) }),
);
