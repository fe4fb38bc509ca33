import type { ResourceContext, UpdateContext } from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import type { IntegrationTypes } from "../../generated/integration.types.ts";
import { blanking, type Mappings } from "../merged-maps.ts";
import { itemsOf } from "../pages.ts";

type Update = UpdateContext<IntegrationTypes>;

/** AWS merges this map, except with a subtype: then it replaces it, and refuses an empty string. */
export function blankRemovedRequestParameters({ request, resource, want }: Update): void {
  if (!resource.IntegrationSubtype)
    request.RequestParameters = blanking(resource.RequestParameters, want.requestParameters);
}

export function blankRemovedResponseParameters({ request, resource }: Update): void {
  const live = resource.ResponseParameters ?? {};
  const wanted = request.ResponseParameters as Record<string, Mappings>;
  request.ResponseParameters = {
    ...mapValues(live, () => ({})),
    ...mapValues(wanted, (mappings, statusCode) => blanking(live[statusCode], mappings)),
  };
}

/** AWS checks every update against the type, and one with a subtype against its full set of parameters. */
export function subtypeNeedsAll({ request, resource }: Update): void {
  request.IntegrationType = resource.IntegrationType;
  if (!resource.IntegrationSubtype) return;
  request.IntegrationSubtype = resource.IntegrationSubtype;
  request.RequestParameters ??= resource.RequestParameters;
}

export async function routedTo({
  call,
  place,
  resource,
}: ResourceContext<IntegrationTypes>): Promise<string | undefined> {
  for await (const route of itemsOf((NextToken) => call("GetRoutes", { ApiId: place.apiId, NextToken }))) {
    if (route.Target === `integrations/${resource.IntegrationId ?? ""}`) return `route "${route.RouteKey ?? ""}"`;
  }
  return undefined;
}
