/** What readers of another object can depend on: all that is kept of it, and all that wakes them. */
import { isDeepStrictEqual } from "node:util";
import type { KubeObject } from "@hawser/kube";
import { asFields, asList, type Fields, pickBy, valueAt } from "../json.ts";

const EXTERNAL_NAME = "crossplane.io/external-name";

export const isConfigKind = (kind: string): boolean => kind.endsWith("ProviderConfig");

export function slimCopy(object: KubeObject): KubeObject & { spec: unknown; status: unknown } {
  const { apiVersion, kind, metadata } = object;
  const { name, namespace, uid, resourceVersion, generation, deletionTimestamp, labels, ownerReferences } = metadata;
  const externalName = metadata.annotations?.[EXTERNAL_NAME];
  const annotations = externalName === undefined ? undefined : { [EXTERNAL_NAME]: externalName };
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
    spec: isConfigKind(kind) ? valueAt(object, ["spec"]) : { forProvider: textsAt(object, ["spec", "forProvider"]) },
    status: {
      atProvider: textsAt(object, ["status", "atProvider"]),
      conditions: ready === undefined ? undefined : [{ type: "Ready", status: ready }],
    },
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
