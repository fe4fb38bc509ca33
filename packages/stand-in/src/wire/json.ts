import { JsonCodec2 } from "@smithy/core/protocols";
import type { NormalizedSchema } from "@smithy/core/schema";
import { bytesOf } from "./body.ts";
import type { Model } from "./model.ts";
import type { Protocol, ProtocolSettings } from "./protocol.ts";
import { payloadOf, restBindings } from "./rest.ts";
import { unknownInDocument } from "./validation.ts";

const epochSeconds = 7;
const codec = new JsonCodec2({ jsonName: true, timestampFormat: { useTrait: true, default: epochSeconds } });

async function readBody(schema: NormalizedSchema, body: string): Promise<Record<string, unknown>> {
  return (await codec.createDeserializer().read(schema, body === "" ? "{}" : body)) as Record<string, unknown>;
}

function writeBody(schema: NormalizedSchema, value: object): string {
  const serializer = codec.createSerializer();
  serializer.write(schema, value);
  return new TextDecoder().decode(serializer.flush());
}

const jsonNameOf = (member: NormalizedSchema, name: string): string => member.getMergedTraits().jsonName ?? name;

function unknownInBody(schema: NormalizedSchema, body: string): string | undefined {
  return body === "" ? undefined : unknownInDocument(schema, JSON.parse(body), jsonNameOf);
}

export const queryErrorHeader = (code: string, status: number): Record<string, string> => ({
  "x-amzn-query-error": `${code};${status < 500 ? "Sender" : "Receiver"}`,
});

function jsonErrors(
  model: Model,
  contentType: string,
  queryCompatible = false,
): Pick<Protocol, "errors" | "encodeError" | "errorCodeOf"> {
  return {
    errors: {
      throttling: { code: "ThrottlingException", status: 400 },
      serverError: { code: "InternalFailure", status: 500 },
      expiredToken: { code: "ExpiredTokenException", status: 400 },
      invalidInput: { code: "ValidationException", status: 400 },
    },
    encodeError: (error) => {
      const { code, queryCode = code, status } = model.describeError(error);
      const headers: Record<string, string> = { "content-type": contentType, "x-amzn-errortype": code };
      if (queryCompatible) Object.assign(headers, queryErrorHeader(queryCode, status));
      return { status, headers, body: JSON.stringify({ __type: code, message: error.message }) };
    },
    errorCodeOf: ({ headers, body }) =>
      (headers["x-amzn-errortype"] ?? /"__type":\s*"([^"]+)"/.exec(body)?.[1])?.replace(/.*#/, ""),
  };
}

/** The operation is named in a header. */
export function jsonRpcProtocol(model: Model, version: string, { awsQueryCompatible }: ProtocolSettings): Protocol {
  const contentType = `application/x-amz-json-${version}`;
  return {
    ...jsonErrors(model, contentType, awsQueryCompatible),
    model,
    operationOf: ({ headers }) => model.operations.get(String(headers["x-amz-target"]).split(".").at(-1) ?? ""),
    decode: ({ input }, request) => readBody(input, Buffer.from(bytesOf(request)).toString()),
    unknownMember: ({ input }, { body }) => unknownInBody(input, body),
    encode: ({ output: schema }, output) => {
      return { status: 200, headers: { "content-type": contentType }, body: writeBody(schema, output) };
    },
  };
}

/** The operation follows from method and path. */
export function restJsonProtocol(model: Model): Protocol {
  const contentType = "application/json";
  return {
    ...jsonErrors(model, contentType),
    ...restBindings(model, { contentType, read: readBody, write: writeBody }),
    unknownMember: ({ input }, { body }) => {
      const schema = payloadOf(input)?.[1] ?? input;
      return schema.isStructSchema() ? unknownInBody(schema, body) : undefined;
    },
  };
}
