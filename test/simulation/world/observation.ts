import type { Fields, Identity, Observation } from "@hawser/runtime";
import { type CloudResource, stateOf } from "./cloud.ts";
import { MODELS } from "./models.ts";

export function identityOf({ kind, id, key, serial }: CloudResource): Identity {
  const model = MODELS[kind];
  const externalName = model.id === "revision" ? key! : id;
  return { id, externalName, ...(model.reportsIncarnation && { incarnation: String(serial) }) };
}

/** What a read tells of a resource. Its password and its maker are no part of that. */
export function observationOf(resource: CloudResource): Observation {
  const { id, key, region, size, token } = resource;
  const { keyField, taggable, holdsData, reportsAge } = MODELS[resource.kind];
  const tags = { ...resource.tags };
  const atProvider: Fields = { id, region, size };
  if (keyField) atProvider[keyField] = key;
  if (taggable) atProvider.tags = tags;
  if (holdsData) atProvider.deletionProtection = resource.deletionProtection;
  const state = stateOf(resource) as Observation["state"];
  return {
    ...identityOf(resource),
    place: { region },
    state,
    detail: state,
    atProvider,
    connection: holdsData ? { endpoint: `${id}.${region}.test` } : {},
    pending: {},
    token,
    tags,
    createdAt: reportsAge ? resource.createdAt : undefined,
  };
}
