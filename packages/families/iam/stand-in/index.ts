import * as sdk from "@aws-sdk/client-iam";
import { motoService } from "@hawser/stand-in";
import { accountInventory, accountMends } from "./account.ts";
import { providerInventory, providerMends, Providers } from "./identity-providers.ts";
import { policyInventory, policyMends } from "./policies.ts";
import { roleInventory, roleMends, RoleNames } from "./roles.ts";

export default motoService({
  name: "iam",
  sdk,
  Client: sdk.IAM,
  global: true,
  notFound: "NoSuchEntityException",
  State: class {
    roleNames = new RoleNames();
    providers = new Providers();
  },
  inventory: { ...accountInventory, ...providerInventory, ...policyInventory, ...roleInventory },
  mends: { ...accountMends, ...providerMends, ...policyMends, ...roleMends },
});
