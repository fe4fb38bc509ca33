import type { ResourceContext, UpdateContext } from "@hawser/binding";
import type { APIParameters, APITypes } from "../../generated/api.types.ts";

type Context = ResourceContext<APITypes>;

export const arn = ({ partition, place, resource }: Context): string =>
  `arn:${partition}:apigateway:${place.region ?? ""}::/apis/${resource.ApiId ?? ""}`;

export const executionArn = async ({ partition, place, resource, account }: Context): Promise<string> =>
  `arn:${partition}:execute-api:${place.region ?? ""}:${await account()}:${resource.ApiId ?? ""}`;

/** What came from a document must not enter the spec, where it would override the next document. */
export const withoutBody = ({ body }: APIParameters): boolean => body === undefined;

/** Whatever the document overwrites of the spec's own settings is repaired afterwards, as drift. */
export async function reimportBody({ call, resource, want, spec }: UpdateContext<APITypes>): Promise<void> {
  await call("ReimportApi", { ApiId: resource.ApiId, Body: want.body, FailOnWarnings: spec.failOnWarnings });
}

export async function deleteCors({ call, resource }: Context): Promise<void> {
  await call("DeleteCorsConfiguration", { ApiId: resource.ApiId });
}

/** Deleting an API takes its children along. Those that `target` made came with the API itself. */
export async function hasChildren({ call, resource }: Context): Promise<string | undefined> {
  for (const operation of ["GetRoutes", "GetIntegrations", "GetStages"] as const) {
    const { Items = [], NextToken } = await call(operation, { ApiId: resource.ApiId });
    if (NextToken || Items.some((item) => !item.ApiGatewayManaged)) return "a route, integration or stage";
  }
  return undefined;
}
