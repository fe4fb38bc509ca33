import { createOnly, defineKind, fromCreate, identifierFromProvider, nameOrArn, writeOnly } from "@hawser/binding";
import type { GrantTypes } from "../../../generated/grant.types.ts";
import family from "../../family.ts";
import { hooks, keyAndGrant } from "./hooks.ts";

export default defineKind<GrantTypes>(family, "Grant", {
  externalName: identifierFromProvider("GrantId", { within: "keyId", spelt: keyAndGrant }),
  token: "none",
  createdAt: "CreationDate",
  create: "CreateGrant",
  read: "ListGrants",
  pickFrom: "Grants",
  delete: "RevokeGrant",
  uses: ["RetireGrant"],
  fields: {
    keyId: { same: nameOrArn },
    name: { update: createOnly },
    granteePrincipal: { update: createOnly },
    retiringPrincipal: { update: createOnly },
    operations: { update: createOnly },
    constraints: { zero: "notOnCreate", update: createOnly },
    "constraints.encryptionContextEquals": { zero: "unset" },
    "constraints.encryptionContextSubset": { zero: "unset" },
    grantCreationTokens: { create: "GrantTokens", zero: "unset", read: writeOnly, update: createOnly },
    grantToken: { read: fromCreate("GrantToken") },
    retireOnDelete: { steers: "has the grant retired, and not revoked, when the object is deleted" },
  },
  hooks,
});
