import type { Expectations } from "@hawser/testkit";

export default {
  statusOf: (value) => value.KeyState,
  statuses: [
    [/^(Enabled|Disabled|PendingImport)$/, ["ready"]],
    [/^Pending(Replica)?Deletion$/, ["deleting"]],
  ],
  describedIn: (kind) => (kind === "Ciphertext" ? [] : undefined),
  kindsFor({ Origin, MultiRegionConfiguration, AliasName, GrantId }) {
    if (AliasName ?? GrantId) return ["Alias", "Grant"];
    if (MultiRegionConfiguration?.MultiRegionKeyType === "REPLICA")
      return [Origin === "EXTERNAL" ? "ReplicaExternalKey" : "ReplicaKey"];
    return Origin === "EXTERNAL" ? ["Key", "ExternalKey"] : ["Key"];
  },
  whyNotImported: ({ KeyManager, AliasName }) =>
    KeyManager === "AWS" || AliasName?.startsWith("alias/aws/") ? "AWS's own" : undefined,
  answer: ({ operation, subject: { value } }, usual) =>
    operation === "ListKeys" ? { Keys: value.KeyState ? [{ KeyId: value.KeyId, KeyArn: value.Arn }] : [] } : usual(),
  zeroIsAChoice: /\.(isEnabled|enabled)$/,
} satisfies Expectations;
