import { byListing, defineKind, nameAsIdentifier, nameOrArn } from "@hawser/binding";
import type { AliasTypes } from "../../../generated/alias.types.ts";
import family from "../../family.ts";

export default defineKind<AliasTypes>(family, "Alias", {
  externalName: nameAsIdentifier("AliasName", {
    full: (name) => (name.startsWith("alias/") ? name : `alias/${name}`),
    // KMS allows alias/alias/x. That keeps its prefix, or it would be read as alias/x.
    short: (name) => name.replace(/^alias\/(?!alias\/)/, ""),
  }),
  create: "CreateAlias",
  read: "ListAliases",
  readWith: { Limit: 100 },
  pickFrom: "Aliases",
  bulk: byListing(),
  update: "UpdateAlias",
  delete: "DeleteAlias",
  fields: {
    arn: { read: "AliasArn" },
    id: { read: "AliasName" },
    targetKeyId: { same: nameOrArn, neededForReady: true },
    targetKeyArn: {
      read: ({ resource: { AliasArn, TargetKeyId } }) =>
        TargetKeyId && AliasArn?.replace(/:alias\/.*/, `:key/${TargetKeyId}`),
    },
  },
});
