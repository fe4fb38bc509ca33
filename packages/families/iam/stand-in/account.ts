import { type IAM, NoSuchEntityException } from "@aws-sdk/client-iam";
import { AwsError, type Inventory, type Mends } from "@hawser/stand-in";

export const accountInventory: Inventory<IAM, unknown> = {
  AccountAlias: {
    operations: /AccountAlias/,
    list: async ({ all }) => (await all("ListAccountAliases", "AccountAliases")).map((id) => ({ id })),
  },
  AccountPasswordPolicy: {
    operations: /AccountPasswordPolicy/,
    async list({ moto }) {
      try {
        await moto.getAccountPasswordPolicy();
        return [{ id: "iam-account-password-policy" }];
      } catch (error) {
        if (error instanceof NoSuchEntityException) return [];
        throw error;
      }
    },
  },
};

export const accountMends: Mends<IAM, unknown> = {
  // moto deletes the alias whichever one is named.
  async DeleteAccountAlias(input, { moto, all }) {
    if (!(await all("ListAccountAliases", "AccountAliases")).includes(input.AccountAlias ?? ""))
      throw new AwsError("NoSuchEntityException", `The account alias ${input.AccountAlias ?? ""} cannot be found.`);
    return moto.deleteAccountAlias(input);
  },
  // moto takes a limit of zero, which is below the API's minimum.
  UpdateAccountPasswordPolicy(input, { moto }) {
    const zero = (["MaxPasswordAge", "PasswordReusePrevention"] as const).find((member) => input[member] === 0);
    if (zero) throw new AwsError("ValidationError", `${zero} must be at least 1.`);
    return moto.updateAccountPasswordPolicy(input);
  },
};
