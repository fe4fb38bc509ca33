/** What the four kinds of key have in common. */
import type { KeyMetadata } from "@aws-sdk/client-kms";
import {
  afterCreate,
  byPartialListing,
  defineKind,
  identifierFromProvider,
  samePolicy,
  toggle,
  via,
} from "@hawser/binding";
import type { FieldDefinition, FieldDefinitions, Hooks, KindConfig, KindDefinition } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import family from "./family.ts";
import { type AnyKey, canHold, KEY_KINDS, type KeyKind, kindOf } from "./key-types.ts";

const DEFAULT_WINDOW_DAYS = 30;
const defaultPolicy = { PolicyName: "default" };

/** A primary key that still has replicas is in the second state, and its waiting period begins once they are gone. */
export const isScheduled = ({ KeyState }: KeyMetadata): boolean =>
  KeyState === "PendingDeletion" || KeyState === "PendingReplicaDeletion";

const NOT_SWITCHABLE: Record<string, string | undefined> = {
  PendingImport: "the key has no key material",
  Unavailable: "the key's custom key store is disconnected",
};

/** KMS refuses to change the rotation of a disabled key. */
export const enabled: FieldDefinition<AnyKey> = {
  read: "Enabled",
  create: afterCreate,
  update: toggle("EnableKey", "DisableKey", { enclosing: true }),
  frozen: ({ resource }) => NOT_SWITCHABLE[resource.KeyState ?? ""],
  neededForReady: true,
};

/** Only keys whose material KMS makes can rotate by themselves, and asking about others is an error. */
export const rotationStatus = (member: string): NonNullable<FieldDefinition<AnyKey>["read"]> =>
  via<AnyKey>("GetKeyRotationStatus", member, {
    when: ({ resource }) => resource.Origin === "AWS_KMS",
    absent: ["UnsupportedOperationException"],
  });

export const lockoutCheckOf = ({ bypassPolicyLockoutSafetyCheck: bypass }: AnyKey["parameters"]): object =>
  bypass === true ? { BypassPolicyLockoutSafetyCheck: true } : {};

const fields: FieldDefinitions<AnyKey> = {
  description: { update: via("UpdateKeyDescription") },
  policy: {
    read: via("GetKeyPolicy", "Policy", { with: defaultPolicy }),
    update: ({ call, resource: { KeyId }, spec, want }) =>
      call("PutKeyPolicy", { KeyId, ...defaultPolicy, Policy: want.policy?.trim(), ...lockoutCheckOf(spec) }),
    // Also removes a byte order mark, which KMS would take for bad JSON.
    encode: (text: string) => text.trim(),
    same: samePolicy,
    neededForReady: true,
  },
  bypassPolicyLockoutSafetyCheck: { steers: "lets KMS take a policy that the provider could not change again" },
  deletionWindowInDays: { steers: "the days for which a deleted key can be got back", delete: "PendingWindowInDays" },
};

const hooksOf = (kind: KeyKind): Hooks<AnyKey> => ({
  async read(_context, id, standard) {
    const key = await standard();
    if (key && !canHold(kind, key))
      throw new Refusal(`${id} in this region is for the kind ${kindOf(key)}, not ${kind}`);
    return key;
  },
  scheduledForDeletion(key) {
    if (!isScheduled(key)) return undefined;
    const when = key.DeletionDate ? `before ${key.DeletionDate.toISOString()}` : "before its replicas are gone";
    const region = key.Arn?.split(":")[3] ?? "";
    return `To keep it, run \`aws kms cancel-key-deletion --region ${region} --key-id ${key.KeyId ?? ""}\` ${when}`;
  },
  unusable: ({ resource }) => (resource.KeyState === "Unavailable" ? NOT_SWITCHABLE.Unavailable : undefined),
  deleteEffects({ resource, spec }) {
    const { MultiRegionKeyType, ReplicaKeys = [] } = resource.MultiRegionConfiguration ?? {};
    const regions = MultiRegionKeyType === "PRIMARY" ? ReplicaKeys.map(({ Region }) => Region) : [];
    const days = `${spec.deletionWindowInDays ?? DEFAULT_WINDOW_DAYS} days`;
    const when = regions.length > 0 ? `${days} after its replicas in ${regions.join(", ")} are gone` : `after ${days}`;
    const what = MultiRegionKeyType === "REPLICA" ? "the key's use in this region" : "all that the key has encrypted";
    return { loses: `${what}: the key stops working at once, and is destroyed ${when}` };
  },
});

export type KeyDefinition = Pick<KindDefinition<AnyKey>, "create"> & Partial<KindDefinition<AnyKey>>;

export const defineKey = (kind: KeyKind, own: KeyDefinition): KindConfig =>
  defineKind<AnyKey>(family, kind, {
    externalName: identifierFromProvider("KeyId"),
    token: "tag",
    sharesWith: KEY_KINDS.filter((other) => other !== kind),
    holdsData: true,
    // No other key can decrypt what this one encrypted.
    protectedWhen: () => true,
    read: "DescribeKey",
    bulk: byPartialListing("ListKeys", "Keys", { shows: [], with: { Limit: 1000 } }),
    delete: "ScheduleKeyDeletion",
    states: {
      member: "KeyState",
      creating: ["Creating"],
      ready: ["Enabled", "Disabled", ...Object.keys(NOT_SWITCHABLE)],
    },
    ...own,
    // ListKeys also serves `hawser import`.
    uses: ["ListKeys", "PutKeyPolicy", ...(own.uses ?? [])],
    fields: { ...fields, ...own.fields },
    hooks: { ...hooksOf(kind), ...own.hooks },
  });
