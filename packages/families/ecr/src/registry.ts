import { settingOfAccount } from "@hawser/binding";

/** An account has one registry in each region, and the registry's id is the account's. */
export const settingOfRegistry = settingOfAccount("registry", { isAccountId: true });
