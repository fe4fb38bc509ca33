import type { ApiMapping, CreateApiMappingRequest } from "@aws-sdk/client-apigatewayv2";
import { type Kind, newId } from "./kind.ts";
import { badRequest, find, type GatewayState, membersOf } from "./state.ts";

/** moto derives its id from the key and stage, so that id cannot outlast an update. */
export type ApiMappingMembers = CreateApiMappingRequest & ApiMapping & { DomainName: string; idInMoto?: string };

function deleteInMoto({ moto }: GatewayState, { DomainName, idInMoto }: ApiMappingMembers): Promise<unknown> {
  return moto.deleteApiMapping({ DomainName, ApiMappingId: idInMoto });
}

export const apiMappings: Kind<ApiMappingMembers> = {
  name: "ApiMapping",
  idMember: "ApiMappingId",
  key: { member: "ApiMappingKey", errorCode: "ConflictException" },
  siblings: (gateway, { DomainName }, purpose) =>
    gateway.mappingsOf(find(gateway.domainNames, "DomainName", DomainName, purpose).id),
  plan: (gateway, merged) => {
    const { ApiId = "", Stage = "", ApiMappingKey = "", ApiMappingId } = merged;
    const api = gateway.apis.get(ApiId);
    if (!api?.stages.has(Stage)) throw badRequest(`There is no stage ${Stage} in an API ${ApiId}.`);
    if (!/^[\w$.+!*'()/-]{0,300}$/.test(ApiMappingKey)) throw badRequest(`"${ApiMappingKey}" is not a valid key.`);
    const mixesProtocols = membersOf(gateway.mappingsOf(merged.DomainName))
      .filter((other) => other.ApiMappingId !== ApiMappingId)
      .some((other) => gateway.api(other.ApiId ?? "").members.ProtocolType !== api.members.ProtocolType);
    if (mixesProtocols) throw badRequest("WebSocket and HTTP APIs cannot share a domain name.");
    return { ...merged, ApiMappingKey };
  },
  create: async ({ moto }, planned) => ({
    ApiMappingId: newId(),
    idInMoto: (await moto.createApiMapping(planned)).ApiMappingId,
  }),
  // moto has no update, but its create checks the key's slashes.
  update: async (gateway, planned) => {
    const { ApiMappingId } = await gateway.moto.createApiMapping(planned);
    if (ApiMappingId !== planned.idInMoto) await deleteInMoto(gateway, planned);
    planned.idInMoto = ApiMappingId;
  },
  remove: (gateway, { members }) => deleteInMoto(gateway, members),
};
