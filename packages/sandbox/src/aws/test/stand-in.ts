import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { ECS } from "@aws-sdk/client-ecs";
import { Mq } from "@aws-sdk/client-mq";
import { RDS } from "@aws-sdk/client-rds";
import { STS } from "@aws-sdk/client-sts";
import { afterAll, expect } from "vitest";
import { ensureServers } from "../../servers.ts";
import { type Call, instantTiming, startAws, type Timing } from "../index.ts";

/** One per test file. */
export const aws = await startAws({ motoServer: (await ensureServers()).motoServer, timing: instantTiming });
afterAll(() => aws.stop());

export function clients(credentials: { accessKeyId: string; sessionToken?: string }, region = "us-east-1") {
  const config = {
    region,
    endpoint: aws.endpoint,
    maxAttempts: 1,
    credentials: { secretAccessKey: "test", ...credentials },
  };
  return {
    rds: new RDS(config),
    ecs: new ECS(config),
    mq: new Mq(config),
    gateway: new ApiGatewayV2(config),
    sts: new STS(config),
  };
}

let lastAccount = 100_000_000_000;

export function newAccount() {
  const account = String(++lastAccount);
  const calls = (operation?: string): Call[] =>
    aws.calls.filter((call) => call.account === account && (operation ?? call.operation) === call.operation);
  return {
    account,
    ...clients({ accessKeyId: `TEST${account}` }),
    calls,
    accepted: (operation: string) => calls(operation).map((call) => call.accepted),
    names: () => aws.inventory({ account }).map(({ kind, name }) => `${kind} ${name}`),
    /** Holds operations of this sort until the returned function is called. */
    hold: (duration: keyof Timing) => {
      aws.setTiming({ [duration]: Infinity }, account);
      return () => aws.setTiming({ [duration]: 0 }, account);
    },
  };
}

export async function refused(request: Promise<unknown>, name: string, message = /./) {
  await expect(request).rejects.toMatchObject({ name, message: expect.stringMatching(message) });
}
