import { isDeepStrictEqual } from "node:util";
import type { ResourceContext, UpdateContext } from "@hawser/binding";
import { asFields, asList, type Fields, mapValues } from "@hawser/runtime";
import type { IntegrationTypes } from "../../../generated/integration.types.ts";
import { blanking, type Mappings } from "../../merged-maps.ts";

type Update = UpdateContext<IntegrationTypes>;

/** AWS merges this map, except with a subtype: then it replaces it, and refuses an empty string. */
export function blankRemovedRequestParameters({ request, resource, want }: Update): void {
  if (!resource.IntegrationSubtype)
    request.RequestParameters = blanking(resource.RequestParameters, want.requestParameters);
}

/** A status code is removed by emptying it, and AWS may go on listing it. */
const hasMappings = ({ mappings }: Fields): boolean => Object.keys(asFields(mappings)).length > 0;

export const responseParametersInUse = ({ resource }: ResourceContext<IntegrationTypes>): Fields[] | undefined =>
  resource.ResponseParameters &&
  Object.entries(resource.ResponseParameters)
    .map(([statusCode, mappings]) => ({ statusCode, mappings }))
    .filter(hasMappings);

export function sameResponseParameters(want: unknown, have: unknown): boolean {
  const byCode = (items: unknown): Map<unknown, unknown> =>
    new Map(
      asList(items)
        .map(asFields)
        .filter(hasMappings)
        .map(({ statusCode, mappings }) => [statusCode, mappings]),
    );
  return isDeepStrictEqual(byCode(want), byCode(have));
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

export async function routedTo(context: ResourceContext<IntegrationTypes>): Promise<string | undefined> {
  const routes = await context.list("GetRoutes", "Items", { ApiId: context.place.apiId });
  const route = routes.find(({ Target }) => Target === `integrations/${context.resource.IntegrationId ?? ""}`);
  return route && `route "${route.RouteKey ?? ""}"`;
}
