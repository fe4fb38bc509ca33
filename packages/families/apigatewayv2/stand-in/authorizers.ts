import type { Authorizer, CreateAuthorizerRequest } from "@aws-sdk/client-apigatewayv2";
import { pick } from "@hawser/stand-in";
import type { Kind } from "./kind.ts";
import { badRequest, checkName, conflict, membersOf } from "./state.ts";

export type AuthorizerMembers = CreateAuthorizerRequest & Authorizer & { ApiId: string };

function checkJwt(http: boolean, authorizer: Authorizer): void {
  const { JwtConfiguration: jwt, IdentitySource = [] } = authorizer;
  if (!http) throw badRequest("Only an HTTP API takes a JWT authorizer.");
  if (!jwt?.Issuer?.startsWith("https://") || !jwt.Audience?.length) {
    throw badRequest("A JWT authorizer needs an https Issuer and an Audience.");
  }
  if (IdentitySource.length !== 1) throw badRequest("A JWT authorizer needs exactly one IdentitySource.");
  if (authorizer.AuthorizerResultTtlInSeconds || authorizer.EnableSimpleResponses) {
    throw badRequest("Caching and simple responses are for Lambda authorizers.");
  }
}

function checkLambda(http: boolean, authorizer: Authorizer): void {
  const { AuthorizerPayloadFormatVersion: format, AuthorizerResultTtlInSeconds: ttl = 0 } = authorizer;
  if (!authorizer.AuthorizerUri?.startsWith("arn:")) throw badRequest("AuthorizerUri must be an ARN.");
  if (http && format !== "1.0" && format !== "2.0") throw badRequest("The payload format must be 1.0 or 2.0.");
  if (!http && (format !== undefined || ttl > 0)) throw badRequest("Payload formats and caching are for HTTP APIs.");
  if (authorizer.EnableSimpleResponses && format !== "2.0") throw badRequest("Simple responses need format 2.0.");
  if (ttl < 0 || ttl > 3600) throw badRequest("AuthorizerResultTtlInSeconds must be from 0 to 3600.");
  if (ttl > 0 && !authorizer.IdentitySource?.length) throw badRequest("Caching needs an IdentitySource.");
}

export const authorizers: Kind<AuthorizerMembers> = {
  name: "Authorizer",
  idMember: "AuthorizerId",
  key: { member: "Name", errorCode: "BadRequestException" },
  siblings: (gateway, { ApiId }, purpose) => gateway.api(ApiId, purpose).authorizers,
  plan: (gateway, merged) => {
    checkName(merged.Name);
    const http = gateway.api(merged.ApiId).members.ProtocolType === "HTTP";
    if (merged.AuthorizerType === undefined) throw badRequest("AuthorizerType is required.");
    (merged.AuthorizerType === "JWT" ? checkJwt : checkLambda)(http, merged);
    return merged;
  },
  create: async ({ moto }, planned) => pick(await moto.createAuthorizer(planned), ["AuthorizerId"]),
  update: ({ moto }, planned) => moto.updateAuthorizer({ ...planned, AuthorizerId: planned.AuthorizerId }),
  remove: (gateway, { id, members: { ApiId } }) => {
    const user = membersOf(gateway.api(ApiId).routes).find(({ AuthorizerId }) => AuthorizerId === id);
    if (user !== undefined) throw conflict(`The route ${user.RouteKey ?? ""} still uses this authorizer.`);
    return gateway.moto.deleteAuthorizer({ ApiId, AuthorizerId: id });
  },
};
