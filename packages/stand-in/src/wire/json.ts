import { JsonCodec2 } from "@smithy/core/protocols";
import type { NormalizedSchema } from "@smithy/core/schema";
import { type Model, type Operation, parseScalar } from "./model.ts";
import type { Protocol, ProtocolSettings, WireRequest } from "./protocol.ts";
import { firstFlaw, pathTo } from "./validation.ts";

const epochSeconds = 7;
const codec = new JsonCodec2({ jsonName: true, timestampFormat: { useTrait: true, default: epochSeconds } });

async function readBody(schema: NormalizedSchema, body: string): Promise<Record<string, unknown>> {
  return (await codec.createDeserializer().read(schema, body === "" ? "{}" : body)) as Record<string, unknown>;
}

function unknownIn(schema: NormalizedSchema, json: unknown, path = ""): string | undefined {
  if (typeof json !== "object" || json === null) return undefined;
  const entries = Object.entries(json);
  if (schema.isListSchema() || schema.isMapSchema()) {
    return firstFlaw(entries, ([key, item]) => unknownIn(schema.getValueSchema(), item, pathTo(path, key)));
  }
  if (!schema.isStructSchema()) return undefined;
  const members = new Map(
    [...schema.structIterator()].map(([name, member]) => [member.getMergedTraits().jsonName ?? name, member]),
  );
  return firstFlaw(entries, ([key, item]) => {
    const member = members.get(key);
    return member === undefined ? pathTo(path, key) : unknownIn(member, item, pathTo(path, key));
  });
}

function jsonBodies(
  model: Model,
  contentType: string,
  queryCompatible = false,
): Omit<Protocol, "model" | "operationOf" | "decode"> {
  return {
    errors: {
      throttling: { code: "ThrottlingException", status: 400 },
      serverError: { code: "InternalFailure", status: 500 },
      expiredToken: { code: "ExpiredTokenException", status: 400 },
      invalidInput: { code: "ValidationException", status: 400 },
    },
    unknownMember: ({ input }, { body }) => (body === "" ? undefined : unknownIn(input, JSON.parse(body))),
    encode: (operation, output) => {
      const status = operation.http?.[2] ?? 200;
      const serializer = codec.createSerializer();
      serializer.write(operation.output, output);
      const body = status === 204 ? "" : new TextDecoder().decode(serializer.flush());
      return { status, headers: { "content-type": contentType }, body };
    },
    encodeError: (error) => {
      const { code, queryCode = code, status } = model.describeError(error);
      const headers: Record<string, string> = { "content-type": contentType, "x-amzn-errortype": code };
      if (queryCompatible) headers["x-amzn-query-error"] = `${queryCode};${status < 500 ? "Sender" : "Receiver"}`;
      return { status, headers, body: JSON.stringify({ __type: code, message: error.message }) };
    },
    errorCodeOf: ({ headers, body }) =>
      (headers["x-amzn-errortype"] ?? /"__type":\s*"([^"]+)"/.exec(body)?.[1])?.replace(/.*#/, ""),
  };
}

/** The operation is named in a header. */
export function jsonRpcProtocol(model: Model, version: string, { awsQueryCompatible }: ProtocolSettings): Protocol {
  return {
    model,
    operationOf: ({ headers }) => model.operations.get(String(headers["x-amz-target"]).split(".")[1] ?? ""),
    decode: ({ input }, { body }) => readBody(input, body),
    ...jsonBodies(model, `application/x-amz-json-${version}`, awsQueryCompatible),
  };
}

function pathPattern({ http }: Operation): RegExp {
  return new RegExp(`^${(http?.[1] ?? "").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
}

function splitUrl({ url }: WireRequest): { path: string; query: URLSearchParams } {
  const [path = "", query] = url.split("?");
  return { path, query: new URLSearchParams(query) };
}

/** The operation follows from method and path. */
export function restJsonProtocol(model: Model): Protocol {
  const patterns = new Map([...model.operations.values()].map((operation) => [operation, pathPattern(operation)]));
  return {
    model,
    operationOf: (request) => {
      const { path } = splitUrl(request);
      return [...patterns].find(([{ http }, pattern]) => http?.[0] === request.method && pattern.test(path))?.[0];
    },
    decode: async (operation, request) => {
      const { path, query } = splitUrl(request);
      const labels = patterns.get(operation)?.exec(path)?.groups ?? {};
      const input = await readBody(operation.input, request.body);
      for (const [name, member] of operation.input.structIterator()) {
        const label = labels[name];
        if (label !== undefined) input[name] = parseScalar(member, decodeURIComponent(label));
        const { httpQuery } = member.getMergedTraits();
        const values = httpQuery === undefined ? [] : query.getAll(httpQuery);
        if (values[0] !== undefined) input[name] = member.isListSchema() ? values : parseScalar(member, values[0]);
      }
      return input;
    },
    ...jsonBodies(model, "application/json"),
  };
}
