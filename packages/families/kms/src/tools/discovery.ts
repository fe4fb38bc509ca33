import type { AliasListEntry, GrantListEntry, KeyListEntry, KeyMetadata } from "@aws-sdk/client-kms";
import { AwsError } from "@hawser/aws";
import { type Discovery, type DiscoveryRule, discoveryRule as rule, type Lookup } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { type AnyKey, canHold, type KeyKind, kindOf } from "../key-types.ts";
import { isScheduled } from "../keys.ts";

async function mayBeOf(kind: KeyKind, { call }: Lookup, KeyId: string | undefined): Promise<boolean> {
  try {
    const key = (await call("DescribeKey", { KeyId })).KeyMetadata as KeyMetadata;
    return key.KeyManager !== "AWS" && !isScheduled(key) && kindOf(key) === kind;
  } catch (error) {
    if (!(error instanceof AwsError)) throw error;
    // Its read will fail too, which reports the one key as a gap and leaves the others.
    return true;
  }
}

const keysOf = (kind: KeyKind, more: DiscoveryRule<AnyKey> = {}): DiscoveryRule =>
  rule<AnyKey>({
    async find(lookup) {
      const keys = await lookup.items<KeyListEntry>("ListKeys", "Keys", { Limit: 1000 });
      const fit = await Promise.all(keys.map(({ KeyId }) => mayBeOf(kind, lookup, KeyId)));
      return keys.filter((_key, at) => fit[at]).map(({ KeyId }) => ({ id: KeyId }));
    },
    keepZero: [kind === "Key" ? "isEnabled" : "enabled"],
    label: ({ Description }) => Description,
    ...more,
  });

const imported: DiscoveryRule<AnyKey> = {
  leaveOut: ({ KeyState }) => (KeyState === "PendingImport" ? ["enabled"] : []),
  complete: ({ resource: { KeyState } }) => ({
    omissions:
      KeyState === "PendingImport"
        ? []
        : [{ what: "keyMaterialBase64SecretRef", why: "AWS never gives key material out" }],
  }),
};

/** Services such as RDS, EBS and Lambda make grants for themselves or for a session, and retire them again. */
const isServices = ({ GranteePrincipal = "", RetiringPrincipal }: GrantListEntry): boolean =>
  RetiringPrincipal !== undefined && RetiringPrincipal !== ""
    ? !/^arn:[\w-]+:iam::/.test(RetiringPrincipal)
    : !/^arn:[\w-]+:iam::/.test(GranteePrincipal);

export const discovery: Discovery = {
  kinds: {
    Key: keysOf("Key"),
    ExternalKey: keysOf("ExternalKey", {
      ...imported,
      shares: { kind: "Key", claims: ({ resource }) => canHold("ExternalKey", resource as unknown as KeyMetadata) },
    }),
    ReplicaKey: keysOf("ReplicaKey"),
    ReplicaExternalKey: keysOf("ReplicaExternalKey", imported),
    Alias: rule<Types.AliasTypes>({
      find: async ({ items }) =>
        (await items<AliasListEntry>("ListAliases", "Aliases", { Limit: 100 }))
          .filter(({ AliasName = "" }) => !AliasName.startsWith("alias/aws/"))
          .map(({ AliasName }) => ({ id: AliasName })),
    }),
    Grant: rule<Types.GrantTypes>({ only: (grant) => !isServices(grant), label: ({ Name }) => Name }),
    // KMS keeps no ciphertext.
    Ciphertext: { find: () => [] },
  },
};
