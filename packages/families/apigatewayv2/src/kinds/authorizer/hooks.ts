import type { Context } from "@hawser/binding";
import { asList, type Fields } from "@hawser/runtime";
import type { AuthorizerTypes } from "../../../generated/authorizer.types.ts";

const TERRAFORM_CACHE_SECONDS = 300;

/** Terraform turns caching on wherever AWS allows it: for a Lambda authorizer of an HTTP API, with identity sources. */
export async function cacheByDefault(
  { call, place, request }: Context<AuthorizerTypes> & { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  const cacheable = request.AuthorizerType === "REQUEST" && asList(request.IdentitySource).length > 0;
  if (cacheable && request.AuthorizerResultTtlInSeconds === undefined) {
    const { ProtocolType } = await call("GetApi", { ApiId: place.apiId });
    if (ProtocolType === "HTTP") request.AuthorizerResultTtlInSeconds = TERRAFORM_CACHE_SECONDS;
  }
  return standard();
}
