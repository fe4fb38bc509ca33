import { byHook, defineKind, identifierFromProvider, writeOnly } from "@hawser/binding";
import type { SecretVersionTypes } from "../../../generated/secret-version.types.ts";
import family from "../../family.ts";
import { howToRestore, secretField } from "../../secrets.ts";
import { lostStages, moveStages, removeStages, sameStages } from "./stages.ts";
import { checkValue, holdsValue } from "./value.ts";
import { readVersion, secretOf } from "./version.ts";

export default defineKind<SecretVersionTypes>(family, "SecretVersion", {
  externalName: identifierFromProvider("VersionId", { within: "secretId", spelt: "{secretId}|{id}" }),
  token: "id",
  idempotencyToken: "ClientRequestToken",
  create: "PutSecretValue",
  read: "ListSecretVersionIds",
  readWith: { IncludeDeprecated: true },
  pickFrom: "Versions",
  update: "newRevision",
  uses: ["DescribeSecret", "GetSecretValue", "UpdateSecretVersionStage"],
  // AWS drops old versions by itself. To put one again would make its stale value the current one.
  protectedWhen: () => true,
  fields: {
    secretId: secretField,
    arn: { read: ({ resource }) => secretOf(resource).ARN },
    secretArn: { read: ({ resource }) => secretOf(resource).ARN },
    secretBinary: { as: "base64Bytes" },
    secretStringWo: { sdk: "SecretString" },
    hasSecretStringWo: { read: ({ forProvider }) => "secretStringWoSecretRef" in forProvider },
    // AWS never hears of it, so it differs only when it has been edited.
    secretStringWoVersion: { create: byHook, read: writeOnly, same: (_a, _b, { strict }) => !strict, remove: "keep" },
    versionStages: { update: moveStages, sameList: sameStages, lateInit: false, zero: "notOnCreate" },
  },
  hooks: {
    read: readVersion,
    scheduledForDeletion: (version) => howToRestore(secretOf(version)),
    beforeCreate: checkValue,
    holdsSecret: holdsValue,
    notices: lostStages,
    beforeDelete: removeStages,
  },
});
