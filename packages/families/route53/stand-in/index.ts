import * as sdk from "@aws-sdk/client-route-53";
import { motoService } from "@hawser/stand-in";
import { delegationSetInventory, delegationSetMends } from "./delegation-sets.ts";
import { dnssecMends } from "./dnssec.ts";
import { healthCheckInventory, healthCheckMends } from "./health-checks.ts";
import { queryLogInventory, queryLogMends } from "./query-logs.ts";
import { recordInventory, recordMends } from "./records.ts";
import { State } from "./state.ts";
import { tagMends } from "./tags.ts";
import { trafficPolicyInventory, trafficPolicyMends } from "./traffic-policies.ts";
import { vpcInventory, vpcMends } from "./vpcs.ts";
import { zoneInventory, zoneMends } from "./zones.ts";

export default motoService({
  name: "route53",
  sdk,
  Client: sdk.Route53,
  global: true,
  notFound: "NoSuchHostedZone",
  errors: { invalidInput: { code: "InvalidInput", status: 400 } },
  State,
  inventory: {
    ...{ ...zoneInventory, ...recordInventory, ...vpcInventory, ...queryLogInventory },
    ...{ ...delegationSetInventory, ...healthCheckInventory, ...trafficPolicyInventory },
  },
  mends: {
    ...{ ...zoneMends, ...recordMends, ...vpcMends, ...queryLogMends, ...dnssecMends },
    ...{ ...delegationSetMends, ...healthCheckMends, ...trafficPolicyMends, ...tagMends },
  },
});
