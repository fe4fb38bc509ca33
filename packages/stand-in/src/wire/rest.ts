/** What the REST protocols share: members that travel in the path, the query, the headers, or as the whole body. */
import type { NormalizedSchema } from "@smithy/core/schema";
import { bodyOf, bytesOf } from "./body.ts";
import { type Model, parseScalar } from "./model.ts";
import type { Body, Protocol, WireRequest } from "./protocol.ts";
import { findRoute, routesOf, splitUrl } from "./routes.ts";

/** The format of the members that go in the body. */
export interface Documents {
  contentType: string;
  read(schema: NormalizedSchema, text: string): Promise<object>;
  write(schema: NormalizedSchema, value: object): string;
}

const membersOf = (schema: NormalizedSchema): [string, NormalizedSchema][] =>
  schema.isStructSchema() ? [...schema.structIterator()] : [];

/** The member that is the whole body, if there is one. */
export const payloadOf = (schema: NormalizedSchema): [string, NormalizedSchema] | undefined =>
  membersOf(schema).find(([, member]) => member.getMergedTraits().httpPayload);

function fromTexts(schema: NormalizedSchema, texts: string[]): unknown {
  if (texts[0] === undefined) return undefined;
  return schema.isListSchema()
    ? texts.map((text) => parseScalar(schema.getValueSchema(), text))
    : parseScalar(schema, texts[0]);
}

function fromHeaders(member: NormalizedSchema, { headers }: WireRequest): unknown {
  const { httpHeader, httpPrefixHeaders: prefix } = member.getMergedTraits();
  if (prefix !== undefined) {
    const entries = Object.entries(headers).filter(([name]) => name.startsWith(prefix.toLowerCase()));
    if (entries.length === 0) return undefined;
    return Object.fromEntries(entries.map(([name, value]) => [name.slice(prefix.length), value]));
  }
  const text = httpHeader === undefined ? undefined : headers[httpHeader.toLowerCase()]?.toString();
  return text === undefined ? undefined : fromTexts(member, member.isListSchema() ? text.split(/,\s*/) : [text]);
}

async function fromBody(documents: Documents, schema: NormalizedSchema, request: WireRequest): Promise<object> {
  if (request.body === "" && request.bytes === undefined) return {};
  const payload = payloadOf(schema);
  if (payload?.[1].isBlobSchema()) return { [payload[0]]: new Uint8Array(bytesOf(request)) };
  if (request.bytes !== undefined) throw new Error("The body is not text.");
  if (payload === undefined) return documents.read(schema, request.body);
  const [name, member] = payload;
  return { [name]: member.isStringSchema() ? request.body : await documents.read(member, request.body) };
}

function toBody(documents: Documents, schema: NormalizedSchema, members: Record<string, unknown>): Body {
  const payload = payloadOf(schema);
  if (payload === undefined) return bodyOf(documents.write(schema, members));
  const value = members[payload[0]] ?? "";
  return bodyOf(typeof value === "string" || value instanceof Uint8Array ? value : documents.write(payload[1], value));
}

export function restBindings(
  model: Model,
  documents: Documents,
): Pick<Protocol, "model" | "operationOf" | "decode" | "encode"> {
  const routes = routesOf(model);
  return {
    model,
    operationOf: (request) => findRoute(routes, request)?.operation,
    decode: async (operation, request) => {
      const { path, query } = splitUrl(request);
      const labels = routes.find((route) => route.operation === operation)?.path.exec(path)?.groups ?? {};
      const input = (await fromBody(documents, operation.input, request)) as Record<string, unknown>;
      for (const [name, member] of membersOf(operation.input)) {
        const label = labels[name];
        const { httpQuery } = member.getMergedTraits();
        const texts = label === undefined ? (httpQuery ? query.getAll(httpQuery) : []) : [decodeURIComponent(label)];
        const value = fromTexts(member, texts) ?? fromHeaders(member, request);
        if (value !== undefined) input[name] = value;
      }
      return input;
    },
    encode: ({ output: schema, http }, output) => {
      const headers: Record<string, string> = { "content-type": documents.contentType };
      const inBody: Record<string, unknown> = {};
      for (const [name, member] of membersOf(schema)) {
        const value = (output as Record<string, string | Date | object | undefined>)[name];
        const { httpHeader, httpPrefixHeaders: prefix } = member.getMergedTraits();
        if (value === undefined) continue;
        if (httpHeader !== undefined) {
          headers[httpHeader.toLowerCase()] =
            value instanceof Date ? value.toUTCString() : ([value].flat() as string[]).join(", ");
        } else if (prefix !== undefined) {
          for (const [key, text] of Object.entries(value)) headers[prefix + key] = String(text);
        } else inBody[name] = value;
      }
      const status = http?.[2] ?? 200;
      return { status, headers, ...(status === 204 ? { body: "" } : toBody(documents, schema, inBody)) };
    },
  };
}
