/** The part of OpenAPI that CRDs use, and builders for the pieces that every CRD shares. */
export interface Schema {
  type: "string" | "number" | "integer" | "boolean" | "object" | "array";
  description?: string;
  format?: string;
  enum?: string[];
  default?: unknown;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  "x-kubernetes-list-type"?: "set" | "map";
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-map-type"?: "granular";
  "x-kubernetes-validations"?: { rule: string; message: string }[];
}

export const text = (description: string): Schema => ({ type: "string", description });

export const flag = (description: string): Schema => ({ type: "boolean", description });

export const integer = (description: string): Schema => ({ type: "integer", format: "int64", description });

export const oneOf = (description: string, values: string[]): Schema => ({ type: "string", description, enum: values });

export const listOf = (description: string, items: Schema): Schema => ({ type: "array", description, items });

export function object(description: string, properties: Record<string, Schema>, required: string[] = []): Schema {
  return { type: "object", description, properties, ...(required.length > 0 && { required: required.toSorted() }) };
}

export const policySchema: Schema = object("How and when this is resolved.", {
  resolution: {
    ...oneOf("Required fails when nothing is found. Optional carries on without a value.", ["Required", "Optional"]),
    default: "Required",
  },
  resolve: oneOf("IfNotPresent, the default, resolves once. Always resolves on every pass.", [
    "Always",
    "IfNotPresent",
  ]),
});

/** A key of a Secret. Namespaced objects name no namespace: they can reach only their own. */
export function secretKeySchema(description: string, withNamespace = true): Schema {
  const properties = {
    key: text("The key within the Secret."),
    name: text("The name of the Secret."),
    ...(withNamespace && { namespace: text("The namespace of the Secret.") }),
  };
  return object(description, properties, Object.keys(properties));
}

export const conditionsSchema: Schema = {
  ...listOf(
    "What is known of this object, and what it waits for.",
    object(
      "One aspect of the object's state.",
      {
        lastTransitionTime: { ...text("When this condition last changed."), format: "date-time" },
        message: text("The details, for a person."),
        observedGeneration: integer("The generation of the spec that this condition describes."),
        reason: text("Why the condition has this status, in one word."),
        status: text("True, False or Unknown."),
        type: text("The aspect described. Each type appears once."),
      },
      ["lastTransitionTime", "reason", "status", "type"],
    ),
  ),
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["type"],
};
