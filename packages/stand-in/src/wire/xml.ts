import type { NormalizedSchema } from "@smithy/core/schema";
import type { Protocol, WireResponse } from "./protocol.ts";

export function xmlName(schema: NormalizedSchema, otherwise: string): string {
  return schema.getMemberTraits().xmlName ?? otherwise;
}

export function element(name: string, content: string): string {
  return `<${name}>${content}</${name}>`;
}

export function escapeXml(text: string): string {
  return text.replace(/[<>&\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The content of each element that a list or a map is made of. */
function itemsOf(schema: NormalizedSchema, collection: object): string[] {
  const [keys, values] = [schema.isMapSchema() && schema.getKeySchema(), schema.getValueSchema()];
  return Object.entries(collection).flatMap(([key, value]) => {
    if (value === undefined) return [];
    if (!keys) return toXml(values, value);
    return element(xmlName(keys, "key"), escapeXml(key)) + element(xmlName(values, "value"), toXml(values, value));
  });
}

/** The content of the element that holds `value`. */
export function toXml(schema: NormalizedSchema, value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (schema.isListSchema() || schema.isMapSchema()) {
    const name = schema.isMapSchema() ? "entry" : xmlName(schema.getValueSchema(), "member");
    return itemsOf(schema, value as object)
      .map((item) => element(name, item))
      .join("");
  }
  if (!schema.isStructSchema()) return escapeXml(String(value));
  let xml = "";
  for (const [name, member] of schema.structIterator()) {
    const item = (value as Record<string, unknown>)[name];
    if (item === undefined || item === null) continue;
    // A flattened collection repeats the member's own element, with nothing around it.
    const contents = member.getMergedTraits().xmlFlattened ? itemsOf(member, item) : [toXml(member, item)];
    for (const content of contents) xml += element(xmlName(member, name), content);
  }
  return xml;
}

export function xmlResponse(status: number, body: string): WireResponse {
  return { status, headers: { "content-type": "text/xml" }, body };
}

export function errorCodeInXml({ body }: WireResponse): string | undefined {
  return /<Code>([^<]*)<\/Code>/.exec(body)?.[1];
}

export function errorElement(code: string, message: string, status: number): string {
  const type = element("Type", status < 500 ? "Sender" : "Receiver");
  return element("Error", type + element("Code", escapeXml(code)) + element("Message", escapeXml(message)));
}

export const usualXmlErrors: Protocol["errors"] = {
  throttling: { code: "Throttling", status: 400 },
  serverError: { code: "InternalFailure", status: 500 },
  expiredToken: { code: "ExpiredToken", status: 403 },
  invalidInput: { code: "ValidationError", status: 400 },
};
