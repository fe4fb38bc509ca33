import * as sdk from "@aws-sdk/client-cloudwatch";
import { motoService } from "@hawser/stand-in";
import { alarmInventory, alarmMends } from "./alarms.ts";
import { dashboardInventory, dashboardMends } from "./dashboards.ts";
import { State } from "./state.ts";
import { streamInventory, streamMends } from "./streams.ts";
import { tagMends } from "./tags.ts";

export default motoService({
  name: "cloudwatch",
  sdk,
  Client: sdk.CloudWatch,
  notFound: "ResourceNotFound",
  // It began with the query protocol, and kept that one's codes.
  errors: { throttling: { code: "Throttling", status: 400 } },
  State,
  inventory: { ...alarmInventory, ...dashboardInventory, ...streamInventory },
  mends: { ...alarmMends, ...dashboardMends, ...streamMends, ...tagMends },
});
