/** The ProviderConfigs that the family's objects use, and the accounts that those lead to. */
import type { ProviderConfigSpec } from "@hawser/aws";
import { groupsOf } from "@hawser/catalog";
import type { KubeObject } from "@hawser/kube";
import { accountIn, type ManagedObject, peerRecord } from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";
import { fact } from "./check.ts";
import { inventoryOf, type Member } from "./inventory.ts";

export interface ProviderConfig extends KubeObject {
  spec: ProviderConfigSpec;
}

export interface ConfigUse {
  ref: { group: string; kind: string; name: string; namespace: string | undefined };
  users: Member[];
}

export const configUsesOf = fact(async (context): Promise<ConfigUse[]> => {
  const uses = new Map<string, ConfigUse>();
  for (const member of (await inventoryOf(context)).members) {
    const ref = configRefOf(member.object);
    remembered(uses, JSON.stringify(ref), () => ({ ref, users: [] })).users.push(member);
  }
  return [...uses.values()];
});

function configRefOf({ metadata: { namespace }, spec }: ManagedObject): ConfigUse["ref"] {
  const { kind = "ClusterProviderConfig", name = "default" } = spec.providerConfigRef ?? {};
  const [clusterGroup, namespacedGroup] = groupsOf("config");
  if (namespace === undefined) return { group: clusterGroup, kind: "ProviderConfig", name, namespace };
  return { group: namespacedGroup, kind, name, namespace: kind === "ProviderConfig" ? namespace : undefined };
}

/** A config that does not exist is undefined. */
export const configsOf = fact(async (context): Promise<Map<ConfigUse, ProviderConfig | undefined>> => {
  const read = async (use: ConfigUse): Promise<[ConfigUse, ProviderConfig | undefined]> => {
    const resource = await context.cluster.discover(use.ref);
    return [use, resource && (await context.cluster.get<ProviderConfig>(resource, use.ref))];
  };
  return new Map(await Promise.all((await configUsesOf(context)).map(read)));
});

export interface Whereabouts {
  use: ConfigUse;
  /** Known from the object's own ARN, its config's role, or the ARN of another object with that config. */
  account: string | undefined;
}

export const whereaboutsOf = fact(async (context): Promise<Map<KubeObject, Whereabouts>> => {
  // The configs only add to what the objects tell, and their own check reports a failure to read them.
  const configs = await configsOf(context).catch(() => undefined);
  const whereabouts = new Map<KubeObject, Whereabouts>();
  for (const use of await configUsesOf(context)) {
    const own = use.users.map(({ object }) => peerRecord(object)?.account ?? accountIn(object.status?.atProvider));
    const shared = accountIn({ arn: lastRoleOf(configs?.get(use)?.spec) }) ?? own.find(Boolean);
    use.users.forEach(({ object }, index) => whereabouts.set(object, { use, account: own[index] ?? shared }));
  }
  return whereabouts;
});

function lastRoleOf(spec: ProviderConfigSpec | undefined): string | undefined {
  const { source, webIdentity, upbound } = spec?.credentials ?? {};
  const first = source === "WebIdentity" ? webIdentity : source === "Upbound" ? upbound?.webIdentity : undefined;
  return (spec?.assumeRoleChain?.at(-1) ?? first)?.roleARN;
}
