/** What readers of another object can depend on: all that is kept of it, and all that wakes them. */
import { isDeepStrictEqual } from "node:util";
import type { KubeObject } from "@hawser/kube";
import { asFields, asList, type Fields, pickBy, valueAt } from "../json.ts";
import { ANNOTATIONS } from "../managed/object.ts";

const { externalName: EXTERNAL_NAME, record: RECORD } = ANNOTATIONS;

export const isConfigKind = (kind: string): boolean => kind.endsWith("ProviderConfig");

export function slimCopy(object: KubeObject): KubeObject & { spec: unknown; status: unknown } {
  const { apiVersion, kind, metadata } = object;
  const { name, namespace, uid, resourceVersion, generation, deletionTimestamp, labels, ownerReferences } = metadata;
  const kept = pickBy(metadata.annotations ?? {}, (_value, key) => key === EXTERNAL_NAME || key === RECORD);
  const annotations = Object.keys(kept).length > 0 ? kept : undefined;
  const ready = readyStatus(object);
  return {
    apiVersion,
    kind,
    metadata: {
      name,
      namespace,
      uid,
      resourceVersion,
      generation,
      deletionTimestamp,
      labels,
      ownerReferences,
      annotations,
    },
    spec: isConfigKind(kind) ? valueAt(object, ["spec"]) : slimSpec(object, RECORD in kept),
    status: {
      atProvider: textsAt(object, ["status", "atProvider"]),
      conditions: ready === undefined ? undefined : [{ type: "Ready", status: ready }],
    },
  };
}

/** An object with a record may be a peer in another shard, and hooks ask more of a peer than references do. */
function slimSpec(object: KubeObject, isPeer: boolean): Fields {
  const forProvider = textsAt(object, ["spec", "forProvider"]);
  if (!isPeer) return { forProvider };
  const refs = pickBy(asFields(valueAt(object, ["spec", "forProvider"])), (_value, key) => key.endsWith("Ref"));
  return {
    forProvider: { ...forProvider, ...refs },
    initProvider: textsAt(object, ["spec", "initProvider"]),
    managementPolicies: valueAt(object, ["spec", "managementPolicies"]),
  };
}

export function mattersToReaders(previous: KubeObject | undefined, current: KubeObject | undefined): boolean {
  return !previous || !current || !isDeepStrictEqual(essenceOf(previous), essenceOf(current));
}

function essenceOf(object: KubeObject): unknown[] {
  const { uid, generation, labels, annotations, ownerReferences } = object.metadata;
  const atProvider = valueAt(object, ["status", "atProvider"]);
  return [uid, generation, labels, annotations?.[EXTERNAL_NAME], ownerReferences, readyStatus(object), atProvider];
}

function readyStatus(object: KubeObject): unknown {
  const conditions = asList(valueAt(object, ["status", "conditions"])).map(asFields);
  return conditions.find(({ type }) => type === "Ready")?.status;
}

function textsAt(object: KubeObject, path: string[]): Fields {
  return pickBy(asFields(valueAt(object, path)), (value) => typeof value === "string");
}
