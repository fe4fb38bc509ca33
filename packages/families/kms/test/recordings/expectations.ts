import type { Expectations } from "@hawser/testkit";

export default {
  // A recorder hid the ids, and a multi-region key's has a form of its own.
  restore: (response) =>
    response.KeyMetadata?.MultiRegion
      ? JSON.parse(
          JSON.stringify(response)
            .replaceAll("<partition>", "aws")
            .replaceAll("<region>", "us-east-1")
            .replace(/<key-id:(\d+)>/g, (_all, n) => `mrk-${n.padStart(32, "0")}`),
        )
      : response,
  chosenByAws: [[/Key\.enabled$/, (_value, { KeyState }) => KeyState === "PendingImport", "it has no material yet"]],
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
