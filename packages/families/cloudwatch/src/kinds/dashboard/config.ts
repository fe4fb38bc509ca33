import { defineKind, nameAsIdentifier, sameJson } from "@hawser/binding";
import type { DashboardTypes } from "../../../generated/dashboard.types.ts";
import family from "../../family.ts";

export default defineKind<DashboardTypes>(family, "Dashboard", {
  externalName: nameAsIdentifier("DashboardName", { sentAs: ["DashboardNames"] }),
  global: true,
  arnField: "dashboardArn",
  create: "PutDashboard",
  read: "GetDashboard",
  list: "ListDashboards",
  update: "PutDashboard",
  delete: "DeleteDashboards",
  // These two share one code on the wire, and the SDK may call it by either name.
  notFound: ["ResourceNotFound", "DashboardNotFoundError"],
  fields: { dashboardBody: { same: sameJson } },
});
