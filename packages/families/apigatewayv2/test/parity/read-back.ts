import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const gateway = new ApiGatewayV2(config);
  const each = async <T extends object>(type: string, listing: Promise<{ Items?: T[] | undefined }>) => {
    const { Items = [] } = await listing;
    for (const item of Items) add(type, item);
    return Items;
  };
  for (const { ApiId } of await each("Api", gateway.getApis({}))) {
    await each("Authorizer", gateway.getAuthorizers({ ApiId }));
    await each("Model", gateway.getModels({ ApiId }));
    await each("Deployment", gateway.getDeployments({ ApiId }));
    await each("Stage", gateway.getStages({ ApiId }));
    for (const { IntegrationId } of await each("Integration", gateway.getIntegrations({ ApiId }))) {
      await each("IntegrationResponse", gateway.getIntegrationResponses({ ApiId, IntegrationId }));
    }
    for (const { RouteId } of await each("Route", gateway.getRoutes({ ApiId }))) {
      await each("RouteResponse", gateway.getRouteResponses({ ApiId, RouteId }));
    }
  }
  for (const { DomainName } of await each("DomainName", gateway.getDomainNames({}))) {
    await each("ApiMapping", gateway.getApiMappings({ DomainName }));
  }
  await each("VpcLink", gateway.getVpcLinks({}));
};

export default readBack;
