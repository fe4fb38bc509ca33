import type { ResourceContext, UpdateContext } from "@hawser/binding";
import type { APIParameters, APITypes } from "../../../generated/api.types.ts";
import { executeArn, gatewayArn } from "../../arns.ts";
import { corsOfDocument } from "./document.ts";

type Context = ResourceContext<APITypes>;

export const arn = (context: Context): string => gatewayArn(context, "apis", context.resource.ApiId);

export const executionArn = (context: Context): Promise<string> => executeArn(context, context.resource.ApiId);

/** What came from a document must not enter the spec, where it would override the next document. */
export const withoutBody = ({ body }: APIParameters): boolean => body === undefined;

/** Whatever the document overwrites of the spec's own settings is repaired afterwards, as drift. */
export async function reimportBody({ call, resource, want, spec }: UpdateContext<APITypes>): Promise<void> {
  await call("ReimportApi", { ApiId: resource.ApiId, Body: want.body, FailOnWarnings: spec.failOnWarnings });
}

/** The document's settings come back once the spec stops overriding them. A reimport would replace every route too. */
export async function removeCors({ call, request, resource, spec }: UpdateContext<APITypes>): Promise<void> {
  const cors = corsOfDocument(spec.body);
  if (cors) request.CorsConfiguration = cors;
  else await call("DeleteCorsConfiguration", { ApiId: resource.ApiId });
}

/** Deleting an API takes its children along. Those that `target` made came with the API itself. */
export async function hasChildren({ call, resource }: Context): Promise<string | undefined> {
  for (const operation of ["GetRoutes", "GetIntegrations", "GetStages"] as const) {
    const { Items = [], NextToken } = await call(operation, { ApiId: resource.ApiId });
    if (NextToken || Items.some((item) => !item.ApiGatewayManaged)) return "a route, integration or stage";
  }
  return undefined;
}
