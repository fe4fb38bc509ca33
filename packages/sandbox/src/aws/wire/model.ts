import { NormalizedSchema } from "@smithy/core/schema";
import type { StaticErrorSchema, StaticOperationSchema, StaticStructureSchema } from "@smithy/types";
import type { AwsError } from "../errors.ts";

export interface Operation {
  name: string;
  input: NormalizedSchema;
  output: NormalizedSchema;
  http: [method: string, pathTemplate: string, status: number] | undefined;
}

interface ErrorTraits {
  awsQueryError?: [code: string, status: number];
  httpError?: number;
}

// The first element of a static schema says what it describes.
const operationMark = 9;
const errorMark = -3;

/** A service's operations and errors, read from the schemas that its SDK client exports. */
export class Model {
  readonly operations = new Map<string, Operation>();
  private readonly errors = new Map<string, StaticErrorSchema>();

  constructor(sdk: object) {
    for (const exported of Object.values(sdk) as unknown[]) {
      if (!Array.isArray(exported)) continue;
      if (exported[0] === errorMark) this.errors.set(exported[2] as string, exported as StaticErrorSchema);
      if (exported[0] !== operationMark) continue;
      const [, , name, traits, input, output] = exported as StaticOperationSchema;
      const http = typeof traits === "object" ? traits.http : undefined;
      this.operations.set(name, { name, http, input: NormalizedSchema.of(input), output: NormalizedSchema.of(output) });
    }
  }

  codeAndStatus(error: AwsError): { code: string; status: number } {
    const { awsQueryError, httpError } = (this.errors.get(error.code)?.[3] ?? {}) as ErrorTraits;
    return { code: awsQueryError?.[0] ?? error.code, status: error.status ?? httpError ?? 400 };
  }
}

/** The path of the first required member that `value` lacks, at any depth. */
export function missingMember(schema: NormalizedSchema, value: unknown, path = ""): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (schema.isListSchema() || schema.isMapSchema()) {
    return Object.entries(value)
      .map(([key, item]) => missingMember(schema.getValueSchema(), item, `${path}${key}.`))
      .find((found) => found !== undefined);
  }
  if (!schema.isStructSchema()) return undefined;
  // A structure lists its required members first, and ends with their number.
  let required = (schema.getSchema() as StaticStructureSchema)[6] ?? 0;
  for (const [name, member] of schema.structIterator()) {
    const item = (value as Record<string, unknown>)[name];
    if (required-- > 0 && item === undefined) return path + name;
    const found = missingMember(member, item, `${path}${name}.`);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Reads a value that travelled as text: in a form, a path or a query string. */
export function parseScalar(schema: NormalizedSchema, text: string): unknown {
  if (schema.isBooleanSchema()) return text === "true";
  if (schema.isNumericSchema()) return Number(text);
  if (schema.isTimestampSchema()) return new Date(text);
  return text;
}
