import { undefinedOn } from "@hawser/aws";
import { byListing, createOnly, defineKind, identifierFromProvider, writeOnly } from "@hawser/binding";
import type { LBTrustStoreTypes } from "../../../generated/lb-trust-store.types.ts";
import { resourcePartOf } from "../../arns.ts";
import { generatedName } from "../../creating.ts";
import family from "../../family.ts";
import { awaitUsers } from "../../waits.ts";

const NOT_FOUND = "TrustStoreNotFoundException";

export default defineKind<LBTrustStoreTypes>(family, "LBTrustStore", {
  externalName: identifierFromProvider("TrustStoreArn", { sentAs: ["TrustStoreArns"], uniqueBy: "name" }),
  token: "tag",
  create: "CreateTrustStore",
  read: "DescribeTrustStores",
  bulk: byListing(),
  update: "ModifyTrustStore",
  updateReplaces: true,
  delete: "DeleteTrustStore",
  uses: ["DescribeTrustStoreAssociations"],
  notFound: [NOT_FOUND],
  states: { member: "Status", creating: ["CREATING"], ready: ["ACTIVE"] },
  waitsOn: [
    { code: "CaCertificatesBundleNotFoundException", for: "the bundle to be in its bucket" },
    { code: "TrustStoreInUseException", for: "its last listener to let go of it" },
  ],
  fields: {
    arn: { read: "TrustStoreArn" },
    arnSuffix: { read: "TrustStoreArn", decode: resourcePartOf },
    name: { update: createOnly },
    // Together they name one object, and a mix of old and new may name another that exists.
    caCertificatesBundleS3Bucket: { read: writeOnly, together: "bundle" },
    caCertificatesBundleS3Key: { read: writeOnly, together: "bundle" },
    caCertificatesBundleS3ObjectVersion: { read: writeOnly, together: "bundle" },
  },
  hooks: {
    async candidates({ call }, name) {
      const answer = await undefinedOn(NOT_FOUND, call("DescribeTrustStores", { Names: [name] }));
      return answer?.TrustStores?.flatMap(({ TrustStoreArn }) => TrustStoreArn ?? []) ?? [];
    },
    beforeCreate: (spec, { token }) => ({ ...spec, name: spec.name ?? generatedName("tf-", token) }),
    async beforeDelete({ list, resource: { TrustStoreArn } }) {
      const users = await undefinedOn(
        NOT_FOUND,
        list("DescribeTrustStoreAssociations", "TrustStoreAssociations", { TrustStoreArn }),
      );
      const listeners = (users ?? []).map(({ ResourceArn = "" }) => ({ kind: "LBListener", name: ResourceArn }));
      awaitUsers(listeners, "stop using the trust store");
      return {};
    },
  },
});
