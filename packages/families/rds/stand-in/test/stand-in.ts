import { dirname } from "node:path";
import { RDS } from "@aws-sdk/client-rds";
import { serviceIn } from "@hawser/stand-in";
import { startForTests } from "@hawser/stand-in/testing";
import type hooks from "../hooks.ts";

export { refused } from "@hawser/stand-in/testing";

export const { aws, clients, newAccount } = await startForTests<{ rds: RDS }, ReturnType<typeof hooks>>(
  [serviceIn(dirname(import.meta.dirname))],
  (config) => ({ rds: new RDS(config) }),
);
