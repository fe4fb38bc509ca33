import * as sdk from "@aws-sdk/client-cloudwatch-logs";
import { motoService } from "@hawser/stand-in";
import { definitionInventory, definitionMends } from "./definitions.ts";
import { destinationInventory, destinationMends } from "./destinations.ts";
import { filterInventory, filterMends } from "./filters.ts";
import { groupInventory, groupMends } from "./groups.ts";
import { policyInventory, policyMends } from "./policies.ts";
import { State } from "./state.ts";
import { tagMends } from "./tags.ts";

export default motoService({
  name: "cloudwatchlogs",
  sdk,
  Client: sdk.CloudWatchLogs,
  notFound: "ResourceNotFoundException",
  reads: ["FilterLogEvents"],
  State,
  inventory: {
    ...groupInventory,
    ...filterInventory,
    ...destinationInventory,
    ...policyInventory,
    ...definitionInventory,
  },
  mends: { ...groupMends, ...filterMends, ...destinationMends, ...policyMends, ...definitionMends, ...tagMends },
});
