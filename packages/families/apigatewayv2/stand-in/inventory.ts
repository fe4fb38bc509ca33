import type { Resource, Tags } from "@hawser/stand-in";
import type { ApiEntry, Entry, GatewayState } from "./state.ts";

interface Common {
  Tags?: Tags;
  ApiGatewayManaged?: boolean;
  AutoDeployed?: boolean;
}

/** Leaves out what API Gateway made by itself. */
function resources<Members>(
  kind: Resource["kind"],
  entries: Map<string, Entry<Members>>,
  name: keyof Members,
): Resource[] {
  return [...entries.values()].flatMap(({ id, members }) => {
    const { Tags: tags = {}, ApiGatewayManaged, AutoDeployed } = members as Common;
    if (ApiGatewayManaged === true || AutoDeployed === true) return [];
    return { service: "apigatewayv2", kind, id, name: (members[name] as string | undefined) ?? "", tags };
  });
}

function childrenOf(api: ApiEntry): Resource[] {
  return [
    ...resources("Integration", api.integrations, "IntegrationUri"),
    ...[...api.integrations.values()].flatMap(({ responses }) =>
      resources("IntegrationResponse", responses, "IntegrationResponseKey"),
    ),
    ...resources("Route", api.routes, "RouteKey"),
    ...[...api.routes.values()].flatMap(({ responses }) => resources("RouteResponse", responses, "RouteResponseKey")),
    ...resources("Authorizer", api.authorizers, "Name"),
    ...resources("Model", api.models, "Name"),
    ...resources("Deployment", api.deployments, "Description"),
    ...resources("Stage", api.stages, "StageName"),
  ];
}

export function inventoryOf(gateway: GatewayState): Resource[] {
  return [
    ...resources("API", gateway.apis, "Name"),
    ...[...gateway.apis.values()].flatMap(childrenOf),
    ...resources("DomainName", gateway.domainNames, "DomainName"),
    ...[...gateway.domainNames.keys()].flatMap((name) =>
      resources("APIMapping", gateway.mappingsOf(name), "ApiMappingKey"),
    ),
    ...resources("VPCLink", gateway.vpcLinks, "Name"),
  ];
}
