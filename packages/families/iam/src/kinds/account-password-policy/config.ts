import { defineKind, settingOfAccount } from "@hawser/binding";
import type { AccountPasswordPolicyTypes } from "../../../generated/account-password-policy.types.ts";
import family from "../../family.ts";

/** IAM refuses a zero, and has no limit when the member is left out. */
const limit = { encode: (count: number): number | undefined => (count === 0 ? undefined : count) };

export default defineKind<AccountPasswordPolicyTypes>(family, "AccountPasswordPolicy", {
  externalName: settingOfAccount("iam-account-password-policy"),
  create: "UpdateAccountPasswordPolicy",
  read: "GetAccountPasswordPolicy",
  item: "PasswordPolicy",
  update: "UpdateAccountPasswordPolicy",
  updateReplaces: true,
  delete: "DeleteAccountPasswordPolicy",
  fields: {
    allowUsersToChangePassword: { default: true },
    minimumPasswordLength: { default: 6, zero: "unset" },
    maxPasswordAge: limit,
    passwordReusePrevention: limit,
  },
});
