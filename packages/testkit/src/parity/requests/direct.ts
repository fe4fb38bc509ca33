/**
 * The stand-in's rules with no SDK and no socket in between, which take most of a replay's time. It lets `npm test`
 * replay every life; `npm run test:parity` replays them over the wire.
 */
import { AwsConnector, AwsError, type AwsSession } from "@hawser/aws";
import { isFields, pickBy } from "@hawser/runtime";
import { type Call, instantTiming, standInServices } from "@hawser/sandbox";
import {
  Accounts,
  AwsError as Refusal,
  enumMembersOf,
  flawInValue,
  isMutating,
  leaveToMoto,
  type MotoLink,
  Replay,
  type Scope,
  type Service,
  Services,
  startMoto,
} from "@hawser/stand-in";
import { familyNamed } from "../../support/families.ts";
import { type Cloud, newAccount } from "../../driver/cloud.ts";
import type { Spec } from "./life.ts";

export async function startDirectCloud(motoServer: string): Promise<Cloud & { stop(): Promise<void> }> {
  const moto = await startMoto(motoServer);
  const accounts = new Accounts(moto, new Services(standInServices), instantTiming);
  return {
    open(family) {
      const [account, calls] = [newAccount(), [] as Call[]];
      const loading = accounts.services.load(family).then((service) => {
        if (!service.stateInMoto) spareMoto(accounts.get(account).moto);
        return service;
      });
      const sessionIn = (region: string): AwsSession => ({
        region,
        partition: "aws",
        admit: () => Promise.resolve(),
        accountId: () => Promise.resolve(account),
        async call(operation, given) {
          const service = await loading;
          const [input, mutating] = [asSent(family, given), isMutating(family, operation, service.reads)];
          const call = { service: family, operation, region, account, input, mutating } as Call;
          calls.push(call);
          return answer(service, accounts.get(account).scope(region), call);
        },
      });
      const connector = new AwsConnector({ service: family, sdk: familyNamed(family).sdk });
      connector.connect = ({ region }) => Promise.resolve(sessionIn(region));
      return { account, connector, endpoint: moto.endpoint, calls: () => calls, close: () => accounts.forget(account) };
    },
    stop: () => moto.stop(),
  };
}

/** The stand-in passes these on to moto only as a second check, and answers from its own state. */
const UNREAD = /^(update|delete|deregister|put)/;

function spareMoto(link: MotoLink) {
  const clientOf = link.client.bind(link);
  link.client = (...args) =>
    new Proxy<any>(clientOf(...args), {
      get: (client, name) => (typeof name === "string" && UNREAD.test(name) ? () => Promise.resolve() : client[name]),
    });
}

async function answer(service: Service, scope: Scope, call: Call) {
  const { operation, input } = call;
  try {
    const enums = { members: enumMembersOf(service.sdkName), tolerates: service.toleratesEnumValue };
    const flaw = flawInValue(service.protocol.model.operations.get(operation)!.input, input, enums);
    if (flaw !== undefined) throw new Refusal(service.errors.invalidInput.code, flaw);
    const mend = service.mends[operation];
    const output = mend ? await mend(scope, withoutUnset(input) as never, call) : leaveToMoto;
    if (output !== leaveToMoto) return withoutUnset(output instanceof Replay ? output.output : output);
    const { Client, commands } = familyNamed(service.name).sdk;
    const client: any = scope.account.moto.client(Client as never, service.signingName, scope.region);
    return await client.send(new commands[operation]!(input as never));
  } catch (error) {
    if (!(error instanceof Refusal || (error instanceof Error && "$fault" in error))) throw error;
    const code = error instanceof Refusal ? error.code : error.name;
    throw new AwsError({ operation, code, detail: error.message, class: "refused", outcome: "none" });
  }
}

/** RDS takes a form, in which a list of empty structures leaves no trace. */
function asSent(family: string, input: object): Spec {
  const isBlank = (item: unknown) => isFields(item) && Object.keys(item).length === 0;
  const vanishes = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(isBlank);
  return pickBy(withoutUnset(input), (value) => family !== "rds" || !vanishes(value));
}

/** A copy of what would cross the wire. */
function withoutUnset(value: any): any {
  if (Array.isArray(value)) return value.map(withoutUnset);
  if (typeof value !== "object" || value instanceof Date || value instanceof Uint8Array) return value;
  const copy: Spec = {};
  for (const name in value)
    if (value[name] !== undefined && value[name] !== null) copy[name] = withoutUnset(value[name]);
  return copy;
}
