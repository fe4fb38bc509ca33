/** The community provider's API Gateway kinds have Hawser's names, and the same external names. */
import { keyedList } from "@hawser/binding";
import type { KindRecipes, Recipe, Recipes } from "@hawser/binding";
import { asFields, asList, asText, mapValues, type Fields } from "@hawser/runtime";

function mappingsByStatus(parameters: unknown): Fields[] {
  return keyedList("statusCode")(parameters).map(({ statusCode, headerEntry, overwriteStatusCodeEntry, ...rest }) => {
    const headers = asList(headerEntry)
      .map(asFields)
      .map(({ operation, name, value }) => [`${asText(operation) ?? ""}:header.${asText(name) ?? ""}`, value] as const);
    const status = asText(overwriteStatusCodeEntry) && { "overwrite:statuscode": overwriteStatusCodeEntry };
    return { statusCode, mappings: { ...Object.fromEntries(headers), ...status }, ...rest };
  });
}

const fieldsByKind: Record<string, Recipe["fields"]> = {
  API: {},
  APIMapping: {},
  Authorizer: { identitySource: "identitySources" },
  Deployment: { stageName: { lost: "point the Stage's deploymentId at this deployment" } },
  DomainName: { domainNameConfigurations: "domainNameConfiguration" },
  Integration: { timeoutInMillis: "timeoutMilliseconds", responseParameters: { value: mappingsByStatus } },
  IntegrationResponse: {},
  Model: {},
  Route: { requestParameters: { to: "requestParameter", value: keyedList("requestParameterKey") } },
  RouteResponse: {},
  Stage: { routeSettings: { value: keyedList("routeKey") } },
  VPCLink: {},
};

const community: KindRecipes = mapValues(fieldsByKind, (fields, kind) => ({
  family: "apigatewayv2",
  kind,
  fields,
  neverUpdated: true,
}));

export const recipes: Recipes = { groups: { "apigatewayv2.aws.crossplane.io": community } };
