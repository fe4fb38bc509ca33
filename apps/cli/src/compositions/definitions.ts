/** The schemas of composites, from the XRDs among the files. */
import type { Schema } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { asFields, asList, asText, isFields, mapValues } from "@hawser/runtime";
import { metadataSchema } from "../manifests/kinds.ts";
import type { Manifest } from "../manifests/manifest.ts";
import { isCrossplane } from "./composition.ts";

export interface CompositeType {
  kind: string;
  namespaced: boolean;
  /** Of the whole object, with the fields that Crossplane adds. Absent if the XRD gives none. */
  schema: Schema | undefined;
}

const anything = (...names: string[]): Record<string, Schema> => Object.fromEntries(names.map((name) => [name, {}]));

const LEGACY_SPEC = anything(
  ...["claimRef", "resourceRefs", "environmentConfigRefs", "writeConnectionSecretToRef", "publishConnectionDetailsTo"],
  ...["Ref", "Selector", "RevisionRef", "RevisionSelector", "UpdatePolicy"].map((name) => `composition${name}`),
);
const LEGACY_STATUS = anything("conditions", "connectionDetails", "claimConditionTypes");

export class Definitions {
  /** A repository may hold several XRDs of one type, each for its own cluster or example. */
  readonly #byType = new Map<string, { file: string; type: CompositeType; source: string }[]>();

  constructor(manifests: readonly Manifest[]) {
    for (const { file, object } of manifests) {
      if (!isCrossplane("CompositeResourceDefinition", object)) continue;
      const { group, names, versions, scope } = asFields(object.spec);
      const kind = asText(asFields(names).kind) ?? "";
      const scoped = asText(scope) ?? (object.apiVersion.endsWith("/v1") ? "LegacyCluster" : "Namespaced");
      for (const { name, schema } of asList(versions).map(asFields)) {
        const key = keyOf(`${asText(group) ?? ""}/${asText(name) ?? ""}`, kind);
        const given = asFields(schema).openAPIV3Schema;
        const whole = isFields(given) ? withMachinery(asSchema(given), scoped === "LegacyCluster") : undefined;
        const found = this.#byType.get(key) ?? [];
        const type = { kind, namespaced: scoped === "Namespaced", schema: whole };
        found.push({ file, type, source: JSON.stringify(type) });
        this.#byType.set(key, found);
      }
    }
  }

  /** Nothing if no XRD defines the Composition's type, or if several disagree and none is in its own file. */
  of({ file, object }: { file: string; object: AnyObject }): CompositeType | undefined {
    const { apiVersion, kind } = asFields(asFields(object.spec).compositeTypeRef);
    const found = this.#byType.get(keyOf(apiVersion, kind)) ?? [];
    const [first] = found;
    const agree = found.every(({ source }) => source === first?.source);
    return (agree ? first : found.find((each) => each.file === file))?.type;
  }
}

const keyOf = (apiVersion: unknown, kind: unknown): string => JSON.stringify([apiVersion, kind]);

/** Keeps only what paths and types need. Whatever is malformed in the user's schema allows anything. */
function asSchema(value: unknown): Schema {
  const { type, properties, items, additionalProperties: others, ...rest } = asFields(value);
  if (typeof type !== "string" || !/^(object|array|string|integer|number|boolean)$/.test(type)) {
    return isFields(properties) ? asSchema({ ...asFields(value), type: "object" }) : {};
  }
  const isOpen = others === true || rest["x-kubernetes-preserve-unknown-fields"] === true;
  return {
    type: type as Schema["type"],
    ...(isFields(properties) && { properties: mapValues(properties, asSchema) }),
    ...(isFields(items) && { items: asSchema(items) }),
    ...((isOpen || isFields(others)) && { additionalProperties: asSchema(others) }),
  };
}

function withMachinery({ properties: { spec = {}, status = {} } = {} }: Schema, legacy: boolean): Schema {
  const added = (section: Schema, fields: Record<string, Schema>): Schema => ({
    ...section,
    type: "object",
    properties: { ...section.properties, ...fields },
  });
  return {
    type: "object",
    properties: {
      ...{ apiVersion: { type: "string" }, kind: { type: "string" }, metadata: metadataSchema },
      spec: added(spec, legacy ? LEGACY_SPEC : anything("crossplane")),
      status: added(status, legacy ? LEGACY_STATUS : anything("conditions")),
    },
  };
}
