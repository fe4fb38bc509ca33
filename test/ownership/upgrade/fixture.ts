/** What a release left in Kubernetes and AWS at one moment, and how to take it down. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SECRETS } from "@hawser/kube";
import type { Call, Timing } from "@hawser/sandbox";
import { type Tenant } from "@hawser/testkit";
import { usageOf } from "../support/usages.ts";

export interface RecordedState {
  account: string;
  /** In milliseconds since the epoch. */
  at: number;
  /** The operations that AWS had not finished. */
  unfinished: (keyof Timing)[];
  /** The writes that AWS had accepted, which bring the stand-in to the same state. */
  writes: Pick<Call, "service" | "operation" | "region" | "input">[];
  /** The ids that AWS chose, which will differ next time. */
  ids: Record<string, string>;
  objects: any[];
  secrets: any[];
  usages: any[];
}

/** By the name of the state, which is also its tenant's. */
export type Fixture = Record<string, RecordedState>;

export const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

export function readFixtures(): { release: string; fixture: Fixture }[] {
  return readdirSync(FIXTURES).map((file) => ({
    release: file.replace(/\.json$/, ""),
    fixture: JSON.parse(readFileSync(join(FIXTURES, file), "utf8")),
  }));
}

export async function idsIn(tenant: Tenant): Promise<Record<string, string>> {
  const { DBClusters = [] } = await tenant.outside("rds", "DescribeDBClusters", {});
  return Object.fromEntries([
    ...tenant.inventory().flatMap(({ kind, name, id }) => (id === name ? [] : [[`${kind} ${name}`, id]])),
    ...DBClusters.map((each) => [`Cluster ${each.DBClusterIdentifier}`, each.DbClusterResourceId]),
  ]);
}

const trimmed = ({ metadata: { managedFields, resourceVersion, ...metadata }, ...rest }) => ({ ...rest, metadata });

/** The provider must be at rest, or held at a call to AWS. */
export async function capture(tenant: Tenant, manifests: any[], unfinished: (keyof Timing)[] = []) {
  const objects = await Promise.all(manifests.map((manifest) => tenant.get(manifest)));
  const usages = await Promise.all(objects.map((object) => tenant.get(usageOf(tenant, object))));
  const secrets = [];
  for (const { data, ...secret } of await tenant.world.client.list<any>(SECRETS, { namespace: tenant.name })) {
    const { name } = secret.metadata;
    if (name !== "aws") secrets.push({ ...trimmed(secret), stringData: await tenant.secret(name) });
  }
  return {
    account: tenant.account,
    at: Date.now(),
    unfinished,
    writes: tenant.writes
      .filter(({ accepted }) => accepted)
      .map(({ service, operation, region, input }) => ({ service, operation, region, input })),
    ids: await idsIn(tenant),
    objects: objects.map(trimmed),
    secrets,
    usages: usages.map(trimmed),
  } satisfies RecordedState;
}
