/** The formats of `schemas/`: facts about Terraform's resources and the SDK's shapes, with no prose. */

export interface TerraformAttribute {
  type: "string" | "number" | "boolean" | "map" | "block";
  many?: "list" | "set";
  /** A block of at most one item, which old API versions spell as a list. */
  single?: true;
  required?: true;
  optional?: true;
  computed?: true;
  sensitive?: true;
  attributes?: Record<string, TerraformAttribute>;
}

export interface TerraformFacts {
  version: string;
  resources: Record<string, Record<string, TerraformAttribute>>;
}

/**
 * A member's type is `string`, `enum`, `number`, `boolean`, `time`, `document`, `blob`, a shape's name, `list<T>` or
 * `map<T>`, with `!` after it if the member is required.
 */
export interface SdkFacts {
  version: string;
  operations: Record<string, { input?: string; output?: string; paging?: { input: string; output: string } }>;
  shapes: Record<string, Record<string, string>>;
}
