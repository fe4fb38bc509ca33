import { defineKind, nameAsIdentifier } from "@hawser/binding";
import { ANNOTATIONS, Conflict } from "@hawser/runtime";
import type { AccountAliasTypes } from "../../../generated/account-alias.types.ts";
import family from "../../family.ts";

export default defineKind<AccountAliasTypes>(family, "AccountAlias", {
  externalName: nameAsIdentifier("AccountAlias"),
  create: "CreateAccountAlias",
  read: "ListAccountAliases",
  pickFrom: "AccountAliases",
  delete: "DeleteAccountAlias",
  hooks: {
    // An account has one alias. IAM would replace it, and with it the address at which people sign in.
    async create({ list, request }, standard) {
      const other = (await list("ListAccountAliases", "AccountAliases", {})).find(
        (alias) => alias !== request.AccountAlias,
      );
      if (other === undefined) return standard();
      const advice = `Delete that first, or to manage it with this object, set ${ANNOTATIONS.externalName} to ${other}`;
      throw new Conflict("NameTaken", `the account has the alias ${other}, and can have only one. ${advice}`);
    },
  },
});
