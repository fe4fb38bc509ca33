import * as sdk from "@aws-sdk/client-iam";
import { motoService } from "@hawser/stand-in";
import { accountInventory, accountMends } from "./account.ts";
import { providerInventory, providerMends, Providers } from "./identity-providers.ts";
import { attachmentsOf, policyInventory, policyMends } from "./policies.ts";
import { roleInventory, roleMends, RoleNames } from "./roles.ts";
import { credentialMends } from "./users/credentials.ts";
import { userInventory } from "./users/inventory.ts";
import { UserState } from "./users/state.ts";
import { taggedMends } from "./users/tagged.ts";
import { userMends } from "./users/users.ts";

export default motoService({
  name: "iam",
  sdk,
  Client: sdk.IAM,
  global: true,
  notFound: "NoSuchEntityException",
  State: class {
    users = new UserState();
    roleNames = new RoleNames();
    providers = new Providers();
  },
  inventory: {
    ...userInventory,
    GroupPolicyAttachment: attachmentsOf("Group"),
    UserPolicyAttachment: attachmentsOf("User"),
    ...accountInventory,
    ...providerInventory,
    ...policyInventory,
    ...roleInventory,
  },
  mends: {
    ...userMends,
    ...credentialMends,
    ...taggedMends,
    ...accountMends,
    ...providerMends,
    ...policyMends,
    ...roleMends,
  },
});
