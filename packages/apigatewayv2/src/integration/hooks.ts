import type { ResourceContext, UpdateContext } from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import type { IntegrationTypes } from "../../generated/integration.types.ts";

type Update = UpdateContext<IntegrationTypes>;
type Mappings = Record<string, string>;

/** AWS merges these maps, and drops a key that is sent as an empty string. */
const blanking = (live: Mappings = {}, wanted: Mappings = {}): Mappings => ({
  ...mapValues(live, () => ""),
  ...wanted,
});

/** With a subtype AWS replaces the map instead, and refuses an empty string. */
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
  let NextToken: string | undefined;
  do {
    const page = await call("GetRoutes", { ApiId: place.apiId, NextToken });
    const route = page.Items?.find(({ Target }) => Target === `integrations/${resource.IntegrationId ?? ""}`);
    if (route) return `route "${route.RouteKey ?? ""}"`;
    ({ NextToken } = page);
  } while (NextToken);
  return undefined;
}
