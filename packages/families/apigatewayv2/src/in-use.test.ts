import { expect, test } from "vitest";
import { servedBy } from "./kinds/deployment/hooks.ts";
import { routedTo } from "./kinds/integration/hooks.ts";
import { connectedTo } from "./kinds/vpc-link/hooks.ts";

const LISTINGS = {
  GetApis: [{ ApiId: "empty" }, { ApiId: "shop" }],
  "GetStages shop": [{ StageName: "test" }, { StageName: "live", DeploymentId: "used" }],
  "GetRoutes shop": [{ RouteKey: "GET /" }, { RouteKey: "PUT /", Target: "integrations/used" }],
  "GetIntegrations shop": [{}, { ConnectionId: "used" }],
};

const list = (operation: string, _member: string, { ApiId }) =>
  Promise.resolve(LISTINGS[ApiId ? `${operation} ${ApiId}` : operation] ?? []);

test.each([
  ["DeploymentId", 'stage "live"', servedBy],
  ["IntegrationId", 'route "PUT /"', routedTo],
  ["VpcLinkId", "an integration of the API shop", connectedTo],
])("a %s is in use only while %s names it", async (member, user, userOf: any) => {
  const ask = (id: string) => userOf({ list, place: { apiId: "shop" }, resource: { [member]: id } });
  expect([await ask("used"), await ask("spare")]).toEqual([user, undefined]);
});
