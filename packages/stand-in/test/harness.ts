import { ensureServers } from "@hawser/toolchain";
import { afterAll, expect } from "vitest";
import { type Call, type Service, type ServiceEntry, type StandIn, startStandIn, timingsOf } from "../src/index.ts";

interface Keys {
  accessKeyId: string;
  sessionToken?: string;
}

interface ClientConfig {
  region: string;
  endpoint: string;
  maxAttempts: number;
  credentials: Keys & { secretAccessKey: string };
}

/** One for each test file, in which everything is instant. `Hooks` is what the services' hooks add. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- hooks are loaded by path, so untyped
export async function startForTests<Clients extends object, Hooks = unknown>(
  services: readonly ServiceEntry[],
  clientsOf: (config: ClientConfig) => Clients,
) {
  const { motoServer } = await ensureServers();
  const aws = (await startStandIn({ services, motoServer, timing: timingsOf(services).instant })) as StandIn & Hooks;
  afterAll(() => aws.stop());

  const clients = (keys: Keys, region = "us-east-1") =>
    clientsOf({ region, endpoint: aws.endpoint, maxAttempts: 1, credentials: { secretAccessKey: "test", ...keys } });

  let lastAccount = 100_000_000_000;

  function newAccount() {
    const account = String(++lastAccount);
    const calls = (operation?: string): Call[] =>
      aws.calls.filter((call) => call.account === account && (operation ?? call.operation) === call.operation);
    return {
      account,
      ...clients({ accessKeyId: `TEST${account}` }),
      inRegion: (region: string) => clients({ accessKeyId: `TEST${account}` }, region),
      calls,
      accepted: (operation: string) => calls(operation).map((call) => call.accepted),
      names: () => aws.inventory({ account }).map(({ kind, name }) => `${kind} ${name}`),
      /** Holds operations of this sort until the returned function is called. */
      hold: (duration: string) => {
        aws.setTiming({ [duration]: Infinity }, account);
        return () => aws.setTiming({ [duration]: 0 }, account);
      },
    };
  }

  return { aws, clients, newAccount };
}

export async function refused(request: Promise<unknown>, name: string, message = /./) {
  await expect(request).rejects.toMatchObject({ name, message: expect.stringMatching(message) });
}

/** For a service that has no folder. */
export const entryOf = (service: Service, facts: Partial<ServiceEntry> = {}): ServiceEntry => ({
  name: service.name,
  signingName: service.signingName,
  load: () => Promise.resolve(service),
  ...facts,
});
