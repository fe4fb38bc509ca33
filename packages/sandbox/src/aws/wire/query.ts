import { randomUUID } from "node:crypto";
import type { NormalizedSchema } from "@smithy/core/schema";
import { Model, parseScalar } from "./model.ts";
import type { Protocol, WireResponse } from "./protocol.ts";
import { firstFlaw, pathTo } from "./validation.ts";

/** A form's dotted keys, unfolded. */
interface FormNode {
  text?: string;
  children: Map<string, FormNode>;
}

function parseForm(body: string): FormNode {
  const root: FormNode = { children: new Map() };
  for (const [key, text] of new URLSearchParams(body)) {
    let node = root;
    for (const part of key.split(".")) {
      const child = node.children.get(part) ?? { children: new Map() };
      node.children.set(part, child);
      node = child;
    }
    node.text = text;
  }
  return root;
}

function wireName(schema: NormalizedSchema, otherwise: string): string {
  return schema.getMemberTraits().xmlName ?? otherwise;
}

function fromForm(schema: NormalizedSchema, node: FormNode): unknown {
  if (schema.isListSchema()) {
    // Clients differ on what they call the items, so any one name will do.
    const [items] = node.children.values();
    return [...(items?.children ?? [])]
      .sort(([a], [b]) => Number(a) - Number(b))
      .map(([, item]) => fromForm(schema.getValueSchema(), item));
  }
  if (!schema.isStructSchema()) return parseScalar(schema, node.text ?? "");
  const members: Record<string, unknown> = {};
  for (const [name, member] of schema.structIterator()) {
    const child = node.children.get(wireName(member, name));
    if (child !== undefined) members[name] = fromForm(member, child);
  }
  return members;
}

function unknownIn(schema: NormalizedSchema, { children }: FormNode, path = ""): string | undefined {
  if (schema.isListSchema()) {
    const items = [...children.values()].flatMap((wrapper) => [...wrapper.children]);
    return firstFlaw(items, ([index, item]) => unknownIn(schema.getValueSchema(), item, pathTo(path, index)));
  }
  const members = schema.isStructSchema() ? [...schema.structIterator()] : [];
  return firstFlaw(children, ([key, child]) => {
    if (path === "" && (key === "Action" || key === "Version")) return undefined;
    const member = members.find(([name, each]) => wireName(each, name) === key)?.[1];
    return member === undefined ? pathTo(path, key) : unknownIn(member, child, pathTo(path, key));
  });
}

function element(name: string, content: string): string {
  return `<${name}>${content}</${name}>`;
}

function escapeXml(text: string): string {
  return text.replace(/[<>&\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function toXml(schema: NormalizedSchema, value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) {
    const itemSchema = schema.getValueSchema();
    return value.map((item) => element(wireName(itemSchema, "member"), toXml(itemSchema, item))).join("");
  }
  if (!schema.isStructSchema()) return escapeXml(String(value));
  let xml = "";
  for (const [name, member] of schema.structIterator()) {
    const item = (value as Record<string, unknown>)[name];
    if (item !== undefined) xml += element(wireName(member, name), toXml(member, item));
  }
  return xml;
}

function xmlResponse(status: number, body: string): WireResponse {
  return { status, headers: { "content-type": "text/xml" }, body };
}

/** Forms in, XML out: RDS and STS. */
export function queryProtocol(sdk: object): Protocol {
  const model = new Model(sdk);
  return {
    model,
    operationOf: ({ body }) => model.operations.get(new URLSearchParams(body).get("Action") ?? ""),
    decode: ({ input }, { body }) =>
      Promise.resolve(input.isStructSchema() ? (fromForm(input, parseForm(body)) as Record<string, unknown>) : {}),
    unknownMember: ({ input }, { body }) => unknownIn(input, parseForm(body)),
    encode: ({ name, output: schema }, output) => {
      const result = schema.isUnitSchema() ? "" : element(`${name}Result`, toXml(schema, output));
      const metadata = element("ResponseMetadata", element("RequestId", randomUUID()));
      return xmlResponse(200, element(`${name}Response`, result + metadata));
    },
    encodeError: (error) => {
      const { code, status } = model.codeAndStatus(error);
      const details =
        element("Type", status < 500 ? "Sender" : "Receiver") +
        element("Code", escapeXml(code)) +
        element("Message", escapeXml(error.message));
      return xmlResponse(
        status,
        element("ErrorResponse", element("Error", details) + element("RequestId", randomUUID())),
      );
    },
    errorCodeOf: ({ body }) => /<Code>([^<]*)<\/Code>/.exec(body)?.[1],
  };
}
