/** The formats of `schemas/`: facts about Terraform's resources, the SDK and upstream's API, with no prose. */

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
  /** The types that were asked for and that this version does not have. */
  lacks?: string[];
  resources: Record<string, Record<string, TerraformAttribute>>;
}

export interface SdkOperation {
  input?: string;
  output?: string;
  /** From the SDK's paginator, where it has one. */
  paging?: { input: string; output: string };
  /** The input member that makes a repeat of the call harmless. */
  idempotencyToken?: string;
  errors?: string[];
}

/** The optional parts are missing from a file that the first release wrote. */
export interface SdkFacts {
  version: string;
  signingName?: string;
  /** Every error in the service's model, by the name that the SDK throws it under. */
  errors?: string[];
  operations: Record<string, SdkOperation>;
  /**
   * A member's type is `string`, `enum`, `number`, `boolean`, `time`, `document`, `blob`, a shape's name, `list<T>` or
   * `map<T>`, with `!` after it if the member is required.
   */
  shapes: Record<string, Record<string, string>>;
  enums?: Record<string, string[]>;
  /** By `Shape.Member`, the name of its enum or that of its items. */
  enumMembers?: Record<string, string>;
}

/** A field as upstream's newest version has it. One that is in no section is only ever published in a Secret. */
export interface UpstreamField extends Pick<TerraformAttribute, "type" | "many" | "single" | "required" | "sensitive"> {
  spec?: true;
  init?: true;
  status?: true;
}

export interface UpstreamReference {
  /** `family/Kind`. */
  target: string;
  ref: string;
  selector: string;
  /** Where the target holds the value; its external name by default. */
  from?: string;
  prefix?: string;
  /** The Go function that makes the value, where `from` and `prefix` cannot say what it does. */
  extractor?: string;
}

export interface UpstreamKind {
  terraform: string;
  /** The cluster-scoped versions that are served, oldest first. */
  versions: string[];
  storedVersion: string;
  namespacedVersion: string;
  plural: string;
  /** By dotted path, like `references`. */
  fields: Record<string, UpstreamField>;
  references: Record<string, UpstreamReference>;
}

export interface UpstreamCredit {
  source: string;
  authors: string;
  license: string;
}

export interface UpstreamFacts extends UpstreamCredit {
  kinds: Record<string, UpstreamKind>;
}

/** Every kind that upstream has, by `family/Kind`. A reference may lead to any of them. */
export interface UpstreamPlurals extends UpstreamCredit {
  plurals: Record<string, string>;
}
