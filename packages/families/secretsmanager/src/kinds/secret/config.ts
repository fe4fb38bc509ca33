import { createOnly, defineKind, identifierFromProvider, via } from "@hawser/binding";
import type { SecretTypes } from "../../../generated/secret.types.ts";
import family from "../../family.ts";
import { howToRestore } from "../../secrets.ts";
import { checkWindow, deleteEffects, prepareDelete } from "./deletion.ts";
import { failedReplicas, sameKey, sameReplicas, updateReplicas } from "./replicas.ts";

export default defineKind<SecretTypes>(family, "Secret", {
  externalName: identifierFromProvider("ARN", { sentAs: ["SecretId"], uniqueBy: "name" }),
  token: "tag",
  create: "CreateSecret",
  read: "DescribeSecret",
  list: "ListSecrets",
  update: "UpdateSecret",
  delete: "DeleteSecret",
  uses: ["ReplicateSecretToRegions", "RemoveRegionsFromReplication"],
  createdAt: "CreatedDate",
  holdsData: true,
  protectedWhen: () => true,
  waitsOn: [
    { code: "InvalidRequestException", message: /scheduled for deletion|was deleted/, for: "the name to be freed" },
    { code: "InvalidParameterException", message: /still has replica/, for: "the replicas to go" },
  ],
  fields: {
    name: { update: createOnly },
    kmsKeyId: { same: sameKey, neededForReady: true },
    policy: { read: via("GetResourcePolicy", "ResourcePolicy") },
    replica: {
      create: "AddReplicaRegions",
      read: "ReplicationStatus",
      update: updateReplicas,
      sameList: sameReplicas,
      // As in Terraform. An empty list removes them.
      remove: "keep",
      zero: "notOnCreate",
    },
    forceOverwriteReplicaSecret: {
      steers: "Whether a new replica overwrites a secret of the same name in its region.",
    },
    recoveryWindowInDays: {
      steers: "For how many days a deleted secret can be restored: 7 to 30, or 0 for none. 30 by default.",
    },
  },
  hooks: {
    candidates: (_context, name) => Promise.resolve([name]),
    scheduledForDeletion: howToRestore,
    beforeCreate: (spec, { token }) => ({ ...checkWindow(spec), name: spec.name ?? `terraform-${token.slice(0, 26)}` }),
    create({ request, spec }, standard) {
      if (spec.forceOverwriteReplicaSecret) request.ForceOverwriteReplicaSecret = true;
      return standard();
    },
    notices: failedReplicas,
    beforeDelete: prepareDelete,
    deleteEffects,
  },
});
