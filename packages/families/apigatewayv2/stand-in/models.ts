import type { CreateModelRequest, Model } from "@aws-sdk/client-apigatewayv2";
import { pick } from "@hawser/stand-in";
import type { Kind } from "./kind.ts";
import { type ApiEntry, badRequest, checkDescription, conflict, membersOf, requireWebSocket } from "./state.ts";

export type ModelMembers = CreateModelRequest & Model & { ApiId: string };

export function checkModelsExist(api: ApiEntry, byKey: Record<string, string> = {}): void {
  const names = membersOf(api.models).map(({ Name }) => Name);
  const missing = Object.values(byKey).find((name) => !names.includes(name));
  if (missing !== undefined) throw badRequest(`The API has no model ${missing}.`);
}

function checkSchema(schema = ""): void {
  if (schema.length > 32_768) throw badRequest("A schema holds at most 32768 characters.");
  try {
    JSON.parse(schema);
  } catch {
    throw badRequest("The schema is not JSON.");
  }
}

export const models: Kind<ModelMembers> = {
  name: "Model",
  idMember: "ModelId",
  key: { member: "Name", errorCode: "ConflictException" },
  siblings: (gateway, { ApiId }, purpose) => gateway.api(ApiId, purpose).models,
  plan: (gateway, merged) => {
    requireWebSocket(gateway.api(merged.ApiId), "models");
    if (!/^[a-z\d]{1,128}$/i.test(merged.Name ?? ""))
      throw badRequest("A model's name is 1 to 128 letters and digits.");
    checkDescription(merged.Description);
    checkSchema(merged.Schema);
    return merged;
  },
  create: async ({ moto }, planned) => pick(await moto.createModel(planned), ["ModelId"]),
  update: ({ moto }, planned) => moto.updateModel({ ...planned, ModelId: planned.ModelId }),
  remove: (gateway, { id, members: { ApiId, Name = "" } }) => {
    const used = [...gateway.api(ApiId).routes.values()]
      .flatMap(({ members, responses }) => [
        members.RequestModels,
        ...membersOf(responses).map(({ ResponseModels }) => ResponseModels),
      ])
      .flatMap((byKey) => Object.values(byKey ?? {}));
    if (used.includes(Name)) throw conflict(`A route or its response still uses the model ${Name}.`);
    return gateway.moto.deleteModel({ ApiId, ModelId: id });
  },
};
