import { NormalizedSchema } from "@smithy/core/schema";
import type { StaticErrorSchema, StaticOperationSchema } from "@smithy/types";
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

  /** The error may carry either the name of an SDK exception or its code in the query protocol. */
  describeError({ code, status }: AwsError): { code: string; queryCode: string | undefined; status: number } {
    const traitsOf = (schema?: StaticErrorSchema): ErrorTraits => (schema?.[3] ?? {}) as ErrorTraits;
    const schema =
      this.errors.get(code) ?? [...this.errors.values()].find((each) => traitsOf(each).awsQueryError?.[0] === code);
    const { awsQueryError, httpError } = traitsOf(schema);
    return { code: schema?.[2] ?? code, queryCode: awsQueryError?.[0], status: status ?? httpError ?? 400 };
  }
}

/** Reads a value that travelled as text: in a form, a path or a query string. */
export function parseScalar(schema: NormalizedSchema, text: string): unknown {
  if (schema.isBooleanSchema() && /^(true|false)$/.test(text)) return text === "true";
  if (schema.isNumericSchema()) return Number(text);
  if (schema.isTimestampSchema()) return new Date(text);
  return schema.isBlobSchema() ? new Uint8Array(Buffer.from(text, "base64")) : text;
}
