import { ANNOTATIONS } from "@hawser/runtime";
import { externalNameOf } from "./tenant.ts";

export const EACH_SECOND = { [ANNOTATIONS.pollInterval]: "1s" };

/** An object that only observes the resource of a stored one, and so shares its rounds. */
export function observerOf({ apiVersion, kind, metadata, spec: { writeConnectionSecretToRef, ...spec } }) {
  const annotations = { ...EACH_SECOND, [ANNOTATIONS.externalName]: externalNameOf({ metadata }) };
  return {
    apiVersion,
    kind,
    metadata: {
      name: `${metadata.name}-observer`,
      namespace: metadata.namespace,
      labels: metadata.labels,
      annotations,
    },
    spec: { ...spec, managementPolicies: ["Observe"] },
  };
}

/** How many passes over the object, by a debug log, were content with their round's answer. */
export function passesInRound(log: string, { kind, metadata: { name, namespace } }, also = {}) {
  const line = { kind, name, namespace, inRound: true, result: "settled", ...also };
  return log.split(JSON.stringify(line).slice(1, -1)).length - 1;
}
