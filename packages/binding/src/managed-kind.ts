import type { AwsConnector, AwsSession, ProviderConfigSpec } from "@hawser/aws";
import { asText, type Connection, type External, type Host, type ManagedKind, type Operation } from "@hawser/runtime";
import { check, placeOf } from "./check.ts";
import { compare } from "./compare.ts";
import type { AnyKind, ResourceContext } from "./config.ts";
import { planCreate } from "./create.ts";
import { addressing, reusesIds } from "./identity.ts";
import { addressOfFound, type BoundKind, type Found, type Line, openLine, unlessNotFound } from "./line.ts";
import { essenceOf, read, search } from "./observe.ts";
import { bulkOf, readInRound } from "./rounds.ts";
import { tagRules } from "./tags.ts";
import type { Turns } from "./turns.ts";
import { removeToken, update } from "./update.ts";
import { specOf } from "./values.ts";

export const DEFAULT_TIMEOUT_MINUTES = 20;

/** Puts a kind's config and table behind the interface that the reconciler drives. */
export function managedKind(
  bound: BoundKind,
  connector: AwsConnector,
  host: Pick<Host, "metrics" | "options">,
  turns: Turns,
): ManagedKind {
  const { config, table } = bound;
  const timeout = (operation: Operation): number => (config.timeouts?.[operation] ?? DEFAULT_TIMEOUT_MINUTES) * 60_000;
  const timed: Timed = async (operation, work) => {
    const startedAt = performance.now();
    try {
      return await work;
    } finally {
      host.metrics.externalOperation(operation, (performance.now() - startedAt) / 1000);
    }
  };
  const { family, kind, plural, versions, recovery, references, secrets } = table;
  return {
    ...{ family, kind, plural, versions, recovery, references, secrets },
    uniqueBy: config.externalName.uniqueBy,
    reusesIds: reusesIds(bound),
    addressOf: addressing(bound),
    sharesWith: config.sharesWith,
    holdsData: config.holdsData ?? false,
    asksForProtection: (desired) => config.protectedWhen?.(specOf(table.rows, desired)) ?? false,
    taggable: table.tags !== undefined,
    timeouts: { create: timeout("create"), update: timeout("update"), delete: timeout("delete") },
    volatile: config.volatile ?? [],
    bulk: bulkOf(bound),
    placeOf: (desired, externalName) => placeOf(bound, desired, externalName),
    check: (desired) => check(bound, desired),
    async connect(connection) {
      const sessionIn = sessionsOf(connection, connector);
      const region = connection.place?.region ?? asText(connection.object.spec.forProvider.region) ?? "";
      const home = await timed("connect", sessionIn(region));
      const line = openLine({ ...bound, ...tagRules(host.options, connection.config) }, connection, sessionIn, turns);
      return externalOf(line, connection, home, timed);
    },
  };
}

type Timed = <T>(operation: "connect" | "read" | Operation, work: Promise<T>) => Promise<T>;

function sessionsOf(connection: Connection, connector: AwsConnector): (region: string) => Promise<AwsSession> {
  const sessions = new Map<string, Promise<AwsSession>>();
  const spec = connection.config as ProviderConfigSpec;
  return (region) => {
    const session =
      sessions.get(region) ??
      connector.connect({
        spec,
        region,
        untrusted: connection.tenantConfig,
        readSecret: (ref) => connection.readSecret(ref),
      });
    sessions.set(region, session);
    return session;
  };
}

function externalOf(line: Line, connection: Connection, home: AwsSession, timed: Timed): External {
  const { hooks } = line.config;
  const contextOf = async ({ place, resource }: Found): Promise<ResourceContext<AnyKind>> => ({
    ...(await line.contextAt(place)),
    resource,
  });
  const validates = !(connection.config as ProviderConfigSpec).skip_credentials_validation;
  return {
    account: async () => (validates ? line.pinAccount(home) : undefined),
    read: (place, id) => timed("read", read(line, place, id)),
    readInRound: (place, id, round) => timed("read", readInRound(line, place, id, round)),
    search: (query) => timed("read", search(line, query)),
    planCreate(desired, token, options: { name?: string; replacing?: Found }) {
      const plan = planCreate(line, desired, token, options);
      // A kind's create calls are all under the same limits.
      const operation = Object.values(line.table.create)[0]?.name ?? "";
      return {
        ...plan,
        awaitTurn: () => line.awaitTurn(plan.place, operation),
        send: () => timed("create", plan.send()),
      };
    },
    compare: (found: Found, basis) => compare(line, found, basis),
    essenceOf: (found: Found) => essenceOf(line, found),
    update: (found: Found, basis, changes) => timed("update", update(line, found, basis, changes)),
    finishUpdate: async (found: Found, { creating }) =>
      (await hooks?.finishUpdate?.({ ...(await contextOf(found)), creating })) ?? false,
    removeToken: (found: Found) => removeToken(line, found),
    async delete(found: Found) {
      const context = await contextOf(found);
      const extra = (await hooks?.beforeDelete?.(context)) ?? {};
      const call = line.table.delete;
      if (extra === "keep" || !call) return "kept";
      await timed(
        "delete",
        unlessNotFound(line, context.call(call.name, { ...extra, ...addressOfFound(line, call, found) })),
      );
      return "requested";
    },
    userOf: async (found: Found, role) => hooks?.userOf?.(await contextOf(found), role),
  };
}
