import type { KubeObject } from "@hawser/kube";

/** The part of a structural OpenAPI schema that says which fields exist and what they hold. */
export interface Schema {
  type?: "object" | "array" | "string" | "integer" | "number" | "boolean";
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  required?: string[];
  enum?: unknown[];
  default?: unknown;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-validations"?: { rule: string; message: string }[];
}

export interface Crd extends KubeObject {
  spec: {
    group: string;
    scope: "Cluster" | "Namespaced";
    names: { kind: string; plural: string; categories?: string[] };
    versions: {
      name: string;
      served: boolean;
      storage: boolean;
      deprecationWarning?: string;
      schema: { openAPIV3Schema: Schema };
    }[];
    conversion?: {
      strategy: string;
      webhook?: { clientConfig?: { service?: { path?: string }; url?: string; caBundle?: string } };
    };
  };
}
