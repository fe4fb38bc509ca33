import { defineKind, samePolicy, settingOf, writeOnly } from "@hawser/binding";
import type { SecretPolicyTypes } from "../../../generated/secret-policy.types.ts";
import family from "../../family.ts";
import { isMarkedForDeletion, refuseAmbiguous, RESTORE, secretField } from "../../secrets.ts";

export default defineKind<SecretPolicyTypes>(family, "SecretPolicy", {
  externalName: settingOf("secretArn"),
  create: "PutResourcePolicy",
  read: "GetResourcePolicy",
  item: ".",
  update: "PutResourcePolicy",
  updateReplaces: true,
  delete: "DeleteResourcePolicy",
  waitsOn: [
    { code: "MalformedPolicyDocumentException", message: /unsupported principal/, for: "a new principal to be known" },
  ],
  fields: {
    secretArn: secretField,
    policy: { sdk: "ResourcePolicy", same: samePolicy, neededForReady: true },
    blockPublicPolicy: { read: writeOnly, zero: "notOnCreate" },
  },
  hooks: {
    async read(_context, id, standard) {
      try {
        const secret = await standard();
        refuseAmbiguous(id, secret ?? {});
        return secret?.ResourcePolicy ? secret : undefined;
      } catch (error) {
        // The policy cannot be read, and comes back with a restored secret.
        if (isMarkedForDeletion(error)) return {};
        throw error;
      }
    },
    scheduledForDeletion: ({ ResourcePolicy }) => (ResourcePolicy ? undefined : RESTORE),
    async create({ call, place: { secretArn = "" } }, standard) {
      refuseAmbiguous(secretArn, await call("GetResourcePolicy", { SecretId: secretArn }));
      return standard();
    },
  },
});
