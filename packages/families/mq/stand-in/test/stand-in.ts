import { dirname } from "node:path";
import { Mq } from "@aws-sdk/client-mq";
import { serviceIn } from "@hawser/stand-in";
import { startForTests } from "@hawser/stand-in/testing";
import type hooks from "../hooks.ts";

export { refused } from "@hawser/stand-in/testing";

export const { aws, clients, newAccount } = await startForTests<{ mq: Mq }, ReturnType<typeof hooks>>(
  [serviceIn(dirname(import.meta.dirname))],
  (config) => ({ mq: new Mq(config) }),
);
