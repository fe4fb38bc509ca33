/** The objects that the cluster has for one family, and which resources they hold. */
import { partitionOf } from "@hawser/aws";
import type { BoundKind, Discovered, Family } from "@hawser/binding";
import type { KubeClient } from "@hawser/kube";
import { asText, externalNameOf, familyGroup, type ManagedObject, messageOf, peerRecord } from "@hawser/runtime";
import type { ResourceRecord } from "@hawser/runtime";
import { isAbsentKind } from "../absent-kind.ts";
import { remembered } from "../aws/memo.ts";

export interface Member {
  object: ManagedObject;
  record: ResourceRecord;
}

export class Census {
  /** The kinds that the cluster has in neither scope. */
  readonly unserved = new Set<string>();
  /** The kinds that it would not list, and why. */
  readonly unlisted = new Map<string, string>();
  readonly #members = new Map<string, Member[]>();
  /** By kind and by each name that an object knows its resource by, in lower case. */
  readonly #byName = new Map<string, Member[]>();

  static async take(cluster: KubeClient, family: Family): Promise<Census> {
    const census = new Census();
    await Promise.all(family.kinds.map((bound) => census.#list(cluster, bound)));
    return census;
  }

  membersOf(kind: string): Member[] {
    return this.#members.get(kind) ?? [];
  }

  get members(): Member[] {
    return [...this.#members.values()].flat();
  }

  /** The objects of `kind` that hold the resource. In doubt, one does. */
  holders(resource: Discovered, account: string, kind = resource.bound.table.kind): Member[] {
    return this.namesakes(resource, account, kind).filter((member) => holdsRevision(member, resource));
  }

  /** The objects that hold the resource, or another revision of it. */
  namesakes({ bound, rule, found }: Discovered, account: string, kind = bound.table.kind): Member[] {
    const handle = asText(found.resource[bound.config.externalName.handle ?? ""]);
    const others = rule.otherNames?.(found.resource) ?? [];
    const names = [found.id, found.externalName, handle, asText(found.atProvider.arn), ...others];
    const named = names.flatMap((name) => this.#byName.get(`${kind} ${name?.toLowerCase() ?? ""}`) ?? []);
    return [...new Set(named)].filter((member) => mayBeAt(member, found.place, account));
  }

  async #list(cluster: KubeClient, bound: BoundKind): Promise<void> {
    const { family, kind, plural, versions } = bound.table;
    const scopes = [false, true].map(async (namespaced) => {
      const version = namespaced ? versions.namespaced : versions.cluster;
      const resource = { group: familyGroup(family, namespaced), version, kind, plural, namespaced };
      try {
        return await cluster.list<ManagedObject>(resource);
      } catch (error) {
        if (!(await isAbsentKind(cluster, resource, error))) throw error;
        // Another provider's CRD may serve only older versions.
        const served = await cluster.discover(resource.group, kind);
        return served && cluster.list<ManagedObject>(served);
      }
    });
    try {
      const lists = await Promise.all(scopes);
      if (lists.every((list) => !list)) this.unserved.add(kind);
      for (const object of lists.flatMap((list) => list ?? [])) this.#add(bound, object);
    } catch (error) {
      this.unlisted.set(kind, messageOf(error));
    }
  }

  #add({ table }: BoundKind, object: ManagedObject): void {
    const record = peerRecord(object) ?? {};
    const member = { object, record };
    remembered(this.#members, table.kind, () => []).push(member);
    const given = externalNameOf(object) ?? (table.recovery === "name" ? object.metadata.name : undefined);
    const status = object.status?.atProvider ?? {};
    // The provider deletes its leftovers, or says on the object why it keeps them.
    const { leftovers = [] } = record;
    const names = [record.id, record.name, given, status.id, status.arn, ...leftovers.map(({ id }) => id)];
    for (const name of new Set(names.flatMap((each) => asText(each)?.toLowerCase() ?? []))) {
      remembered(this.#byName, `${table.kind} ${name}`, () => []).push(member);
    }
  }
}

/** A misspelt region says nothing of where an object's resource is. */
export function placeField({ object: { spec }, record }: Member, field: string): string | undefined {
  const given = asText(spec.forProvider[field]);
  const isMisspelt = field === "region" && given !== undefined && !isRegion(given);
  return asText(record.attempt?.place[field] ?? record.place?.[field]) ?? (isMisspelt ? undefined : given);
}

function isRegion(text: string): boolean {
  try {
    partitionOf(text, {});
    return true;
  } catch {
    return false;
  }
}

/** False only if the object is known to be in another account or region, or under another parent. */
export function mayBeAt(member: Member, place: Record<string, string>, account: string): boolean {
  // A ProviderConfig that may not ask STS records an account of zeros.
  const recorded = member.record.account ?? member.record.claim?.account ?? account;
  if (recorded !== account && Number(recorded) !== 0) return false;
  return Object.entries(place).every(([field, value]) => mayBeOne(placeField(member, field) ?? value, value));
}

/** A parent may be named by its ARN or URL. A plain name, which may have slashes of its own, counts whole. */
function mayBeOne(...names: [string, string]): boolean {
  const isLong = names.some((name) => /^(arn|https?):/.test(name));
  const [a, b] = names.map((name) => (isLong ? name.split(/[/:]/).at(-1) : name)?.toLowerCase());
  return a === b;
}

/** Where revisions share an external name, the record or the status tells which one the object has. */
function holdsRevision({ object, record }: Member, { bound, found }: Discovered): boolean {
  if (bound.config.update !== "newRevision") return true;
  const held = record.id ?? asText(object.status?.atProvider?.arn) ?? found.id;
  return [held, externalNameOf(object), ...(record.leftovers ?? []).map(({ id }) => id)].includes(found.id);
}
