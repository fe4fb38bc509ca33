import * as sdk from "@aws-sdk/client-ecr";
import { motoService } from "@hawser/stand-in";
import { cacheRuleInventory, cacheRuleMends } from "./cache-rules.ts";
import { registryMends } from "./registry.ts";
import { repositoryInventory, repositoryMends } from "./repositories.ts";
import { State } from "./state.ts";
import { templateInventory, templateMends } from "./templates.ts";

export default motoService({
  name: "ecr",
  sdk,
  Client: sdk.ECR,
  notFound: "RepositoryNotFoundException",
  errors: { invalidInput: { code: "InvalidParameterException", status: 400 } },
  State,
  inventory: { ...repositoryInventory, ...cacheRuleInventory, ...templateInventory },
  mends: { ...repositoryMends, ...registryMends, ...cacheRuleMends, ...templateMends },
});
