/** The family's CRDs and objects as the cluster stores them. */
import { AwsConnector } from "@hawser/aws";
import { type BoundKind, managedKind, ParentLocks, serviceOf } from "@hawser/binding";
import { type Crd, groupsOf } from "@hawser/catalog";
import { CRDS, messageOf, type Resource } from "@hawser/kube";
import { convertObject, createMetrics, type ManagedKind, type ManagedObject, parseOptions } from "@hawser/runtime";
import { type Context, fact, type Probe, unchecked } from "./check.ts";
import { type Mention, mention } from "./findings.ts";
import { groupOfCrd } from "./installation.ts";

export interface StoredCrd extends Crd {
  status?: { storedVersions?: string[] };
}

export interface StoredKind {
  crd: StoredCrd;
  /** At the storage version, which takes no conversion webhook to read. */
  resource: Resource;
  objects: ManagedObject[];
}

/** An object of a kind and version that Hawser has, as its provider would see it. */
export interface Member {
  object: ManagedObject;
  bound: BoundKind;
  /** Cannot reach AWS. */
  kind: ManagedKind;
}

export interface Inventory {
  kinds: StoredKind[];
  members: Member[];
  /** Objects of an old version that its conversion refuses. */
  misfits: Mention[];
  /** Why some kinds are not among them. */
  failures: unknown[];
}

export const crdNamesOf = fact(async ({ cluster, family }): Promise<string[]> => {
  return (await cluster.names(CRDS)).filter((name) => groupsOf(family.name).includes(groupOfCrd(name)));
});

/** Checks a config as a provider does, and has no operation to call. */
export function offlineConnector({ family }: Context): AwsConnector {
  return new AwsConnector({ ...serviceOf(family), sdk: { ...family.sdk, commands: {} } });
}

export const inventoryOf = fact(async (context): Promise<Inventory> => {
  const names = await crdNamesOf(context);
  context.progress(`Reading the cluster: ${names.length} kinds`);
  const reads = await Promise.allSettled(names.map((name) => readKind(context, name)));
  const kinds = reads.flatMap((read) => (read.status === "fulfilled" ? (read.value ?? []) : []));
  const failures = reads.flatMap((read): unknown[] => (read.status === "rejected" ? [read.reason] : []));

  const host = { options: parseOptions([], {}), metrics: createMetrics() };
  const connector = offlineConnector(context);
  const inventory: Inventory = { kinds, members: [], misfits: [], failures };
  for (const bound of context.family.kinds) {
    const kind = managedKind(bound, connector, host, new ParentLocks());
    for (const { resource, objects } of kinds.filter(({ resource }) => resource.kind === kind.kind)) {
      const convert = converterOf(context, bound, resource);
      for (const object of objects) {
        try {
          if (convert) inventory.members.push({ object: convert(object), bound, kind });
        } catch (error) {
          inventory.misfits.push(mention(object, messageOf(error)));
        }
      }
    }
  }
  return inventory;
});

async function readKind({ cluster }: Context, name: string): Promise<StoredKind | undefined> {
  const crd = await cluster.get<StoredCrd>(CRDS, { name });
  if (!crd) return undefined;
  const { group, names, scope, versions } = crd.spec;
  const served = versions.filter((each) => each.served);
  const version = (served.find(({ storage }) => storage) ?? served.at(-1))?.name ?? "";
  const resource = { group, version, kind: names.kind, plural: names.plural, namespaced: scope === "Namespaced" };
  return { crd, resource, objects: await cluster.list<ManagedObject>(resource) };
}

/** To the version that Hawser works in. There is none from a version that it lacks. */
function converterOf(
  { family }: Context,
  { table }: BoundKind,
  { group, kind, version, namespaced }: Resource,
): ((object: ManagedObject) => ManagedObject) | undefined {
  const wanted = namespaced ? table.versions.namespaced : table.versions.cluster;
  if (version === wanted) return (object) => object;
  const conversion = family.conversions.find((each) => each.group === group && each.kind === kind);
  return conversion && version in conversion.versions
    ? (object) => convertObject(conversion, object, wanted)
    : undefined;
}

/** For each check that goes through the objects: it has not passed while some could not be read. */
export const unreadKinds: Probe = async (context) => {
  const { failures } = await inventoryOf(context);
  if (failures.length === 0) return [];
  const first = unchecked(failures[0]);
  const count = failures.length > 1 ? `${failures.length} kinds could not be read. The first: ` : "";
  return [{ ...first, message: count + first.message }];
};

/** The same for each check that goes through the members. */
export const unconvertedKinds: Probe = async (context) => {
  const { kinds, members } = await inventoryOf(context);
  const count = kinds.reduce((sum, { objects }) => sum + objects.length, 0) - members.length;
  if (count === 0) return [];
  const message = `Hawser cannot read ${count} of the objects as they are stored.`;
  return [{ severity: "unchecked", message, fix: "Mend what the crds check reports, and run again." }];
};
