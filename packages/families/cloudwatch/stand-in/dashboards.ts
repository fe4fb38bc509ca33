/** moto keeps dashboards by region, and hands a body back as it was given. */
import type * as sdk from "@aws-sdk/client-cloudwatch";
import { AwsError, homeRegionOf } from "@hawser/stand-in";
import type { CloudWatchContext, CloudWatchInventory, CloudWatchMends } from "./state.ts";

const motoAtHome = ({ inRegion, region }: CloudWatchContext): sdk.CloudWatch => inRegion(homeRegionOf(region)).moto;

export const dashboardInventory: CloudWatchInventory = {
  Dashboard: {
    operations: /Dashboard/,
    list: async ({ all }) =>
      (await all("ListDashboards", "DashboardEntries")).map((each) => ({ id: each.DashboardName })),
  },
};

export const dashboardMends: CloudWatchMends = {
  PutDashboard(input, context) {
    if (!/^[\w-]{1,255}$/.test(input.DashboardName ?? ""))
      throw new AwsError("InvalidParameterValueException", "DashboardName takes only letters, digits, - and _.");
    return motoAtHome(context).putDashboard(input);
  },
  async GetDashboard(input, context) {
    const dashboard = await motoAtHome(context).getDashboard(input);
    return { ...dashboard, DashboardBody: JSON.stringify(JSON.parse(dashboard.DashboardBody ?? "")) };
  },
  ListDashboards: (input, context) => motoAtHome(context).listDashboards(input),
  DeleteDashboards: (input, context) => motoAtHome(context).deleteDashboards(input),
};
