import type { AwsConnector, AwsSession, ProviderConfigSpec } from "@hawser/aws";
import { asText, type Connection, type External, type Host, type ManagedKind, type Operation } from "@hawser/runtime";
import { check, placeOf } from "./check.ts";
import { compare } from "./compare.ts";
import type { AnyKind, ResourceContext } from "../config/config.ts";
import { planCreate } from "./create.ts";
import { addressing, reusesIds } from "./identity.ts";
import { type BoundKind, type Found, type ObjectSession, openSession } from "./object-session.ts";
import { essenceOf } from "./observe.ts";
import { read, search } from "./read.ts";
import { deleteResource } from "./delete.ts";
import { previewDelete } from "./preview-delete.ts";
import { bulkOf, readInBatch } from "./batched-read.ts";
import { tagRules } from "../conventions/tags.ts";
import type { ParentLocks } from "./parent-locks.ts";
import { forgetAnswers } from "./seldom-reads.ts";
import { removeToken, update } from "./update.ts";
import { specOf } from "../table/values.ts";

export const DEFAULT_TIMEOUT_MINUTES = 20;

/** Puts a kind's config and table behind the interface that the reconciler drives. */
export function managedKind(
  bound: BoundKind,
  connector: AwsConnector,
  host: Pick<Host, "metrics" | "options">,
  locks: ParentLocks,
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
    mustBeUnset: config.hooks?.isSet !== undefined,
    reusesIds: reusesIds(bound),
    spendsTokens: config.token === "reference",
    namedLater: config.externalName.namedLater,
    createsOnce: config.createsOnce,
    showsWithinMs: config.showsWithin && config.showsWithin * 60_000,
    addressOf: addressing(bound),
    sharesWith: config.sharesWith,
    issues: table.issued !== undefined,
    holdsData: config.holdsData ?? false,
    asksForProtection: (desired) => config.protectedWhen?.(specOf(table.rows, desired)) ?? false,
    overwrites: (desired) => config.overwritesWhen?.(specOf(table.rows, desired)) ?? false,
    taggable: table.tags !== undefined,
    staleReads: config.staleReads,
    upserts: table.update && Object.values(table.create).some(({ name }) => name === table.update?.name),
    timeouts: { create: timeout("create"), update: timeout("update"), delete: timeout("delete") },
    volatile: config.volatile ?? [],
    bulk: bulkOf(bound),
    placeOf: (desired, externalName) => placeOf(bound, desired, externalName),
    check: (desired) => check(bound, desired),
    async connect(connection) {
      const sessionIn = sessionsOf(connection, connector);
      const region = connection.place?.region ?? asText(connection.object.spec.forProvider.region) ?? "";
      const home = await timed("connect", sessionIn(region));
      const rules = tagRules(host.options, connection.config);
      const { forProvider, initProvider = {} } = connection.object.spec;
      if (config.withoutDefaultTags?.(specOf(table.rows, { forProvider, initProvider, secrets: [] })))
        rules.defaultTags = {};
      const aws = openSession({ ...bound, ...rules }, connection, sessionIn, locks);
      return externalOf(aws, connection, home, timed);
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

function externalOf(aws: ObjectSession, connection: Connection, home: AwsSession, timed: Timed): External {
  const { hooks } = aws.config;
  const contextOf = async ({ place, resource }: Found): Promise<ResourceContext<AnyKind>> => ({
    ...(await aws.contextAt(place)),
    resource,
  });
  const validates = !(connection.config as ProviderConfigSpec).skip_credentials_validation;
  return {
    account: async () => (validates ? aws.pinAccount(home) : undefined),
    read(place, id) {
      // What batched polls have kept would be older than this answer, and so than the status.
      if (aws.config.bulk?.by === "partialListing") forgetAnswers(connection);
      return timed("read", read(aws, place, id));
    },
    readInRound: (place, id, batch) => timed("read", readInBatch(aws, place, id, batch)),
    search: (query) => timed("read", search(aws, query)),
    planCreate(desired, token, options: { name?: string; replacing?: Found }) {
      const plan = planCreate(aws, desired, token, options);
      // A kind's create calls are all under the same limits.
      const operation = Object.values(aws.table.create)[0]?.name ?? "";
      return {
        ...plan,
        awaitTurn: () => aws.awaitTurn(plan.place, operation),
        send: () => timed("create", plan.send()),
      };
    },
    compare: (found: Found, basis) => compare(aws, found, basis),
    essenceOf: (found: Found) => essenceOf(aws, found),
    update: (found: Found, basis, changes) => timed("update", update(aws, found, basis, changes)),
    finishUpdate: async (found: Found, { creating }, progress) =>
      (await hooks?.finishUpdate?.({ ...(await contextOf(found)), creating, ...progress })) ?? false,
    ...(hooks?.reboot && {
      reboot: async (found: Found) => {
        await hooks.reboot?.(await contextOf(found));
      },
    }),
    ...(hooks?.holdsSecret && {
      holdsSecret: async (found: Found, secret) => (await hooks.holdsSecret?.(await contextOf(found), secret)) ?? false,
    }),
    removeToken: (found: Found) => removeToken(aws, found),
    delete: async (found: Found) => timed("delete", deleteResource(aws, await contextOf(found))),
    previewDelete: async (found: Found) => previewDelete(aws, await contextOf(found)),
    userOf: async (found: Found, role) => hooks?.userOf?.(await contextOf(found), role),
  };
}
