/** The mapper: interprets the table's codecs, in both directions. */
import { unescape } from "node:querystring";
import { asFields, asList, asText, type Fields, isFields, Refusal } from "@hawser/runtime";
import { parseDocument, stableJson } from "./json-document.ts";
import type { Codec, Member } from "./table.ts";

export function encode(codec: Codec, value: unknown): unknown {
  switch (codec.is) {
    case "same":
    case "urlEncoded":
      return value;
    case "textBytes":
      return Buffer.from(String(value));
    case "base64Bytes":
      return fromBase64(String(value));
    case "time":
      return parseTime(String(value));
    case "numberText":
      if (!/^-?\d+(\.\d+)?$/.test(String(value).trim())) throw new Refusal(`${stableJson(value)} is not a number`);
      return Number(value);
    case "booleanText":
      if (value !== "true" && value !== "false") throw new Refusal(`${stableJson(value)} is not "true" or "false"`);
      return value === "true";
    case "textNumber":
    case "textBoolean":
      return JSON.stringify(value);
    case "words":
      return value === true ? codec.on : codec.off;
    case "enabledFlag":
      return value === true ? "ENABLED" : "DISABLED";
    case "base64":
      return Buffer.from(String(value)).toString("base64");
    case "json":
      return parseDocument(String(value), codec.shape).value;
    case "list":
      return asList(value).map((item) => encode(codec.of, item));
    case "wrapped":
      return value === "" || (isFields(value) && Object.keys(value).length === 0) ? [] : [encode(codec.of, value)];
    case "unwrapped": {
      const [item, ...more] = asList(value);
      if (more.length > 0) throw new Refusal("AWS takes only one item");
      return item === undefined ? undefined : encode(codec.of, item);
    }
    case "pairs":
      return Object.entries(asFields(value)).map(([key, item]) => ({ [codec.key]: key, [codec.value]: item }));
    case "keyed":
      return Object.fromEntries(
        asList(value)
          .map(asFields)
          .map((item) => {
            const key = item[codec.key];
            if (typeof key !== "string") throw new Refusal(`each item needs ${codec.key}`);
            return [key, encode(codec.of, codec.only ? (item[codec.only] ?? {}) : item)];
          }),
      );
    case "struct": {
      const struct: Fields = {};
      for (const [name, member] of Object.entries(codec.members)) put(struct, member, asFields(value)[name]);
      return struct;
    }
  }
}

export function decode(codec: Codec, value: unknown): unknown {
  if (value === undefined || value === null) return undefined;
  switch (codec.is) {
    case "same":
      return value;
    case "urlEncoded":
      // Not decodeURIComponent, which throws on the stray percent sign of a document that was never encoded.
      return unescape(asText(value) ?? "");
    case "textBytes":
    case "base64Bytes":
      return value instanceof Uint8Array
        ? Buffer.from(value).toString(codec.is === "textBytes" ? "utf8" : "base64")
        : undefined;
    case "time":
      return value instanceof Date ? value.toISOString().replace(/\.\d+Z$/, "Z") : undefined;
    case "numberText":
    case "booleanText":
      return JSON.stringify(value);
    case "textNumber":
      return value === "" || Number.isNaN(Number(value)) ? undefined : Number(value);
    case "textBoolean":
      return asText(value)?.toLowerCase() === "true";
    case "words":
      return value === codec.on;
    case "enabledFlag":
      return value === "ENABLED";
    case "base64":
      return Buffer.from(asText(value) ?? "", "base64").toString();
    case "json":
      return stableJson(value);
    case "list":
      return asList(value).flatMap((item) => decode(codec.of, item) ?? []);
    case "wrapped":
      return decode(codec.of, asList(value)[0]);
    case "unwrapped":
      return [decode(codec.of, value)];
    case "pairs":
      return Object.fromEntries(
        asList(value)
          .map(asFields)
          .map((pair) => [String(pair[codec.key]), pair[codec.value] ?? ""]),
      );
    case "keyed":
      return Object.entries(asFields(value)).map(([key, item]) => {
        const decoded = decode(codec.of, item);
        return { [codec.key]: key, ...(codec.only ? { [codec.only]: decoded } : asFields(decoded)) };
      });
    case "struct": {
      const entries = Object.entries(codec.members).map(([name, member]) => [name, take(value, member)] as const);
      return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
    }
  }
}

/** Encodes a value into a request. Several fields may share one struct of the request. */
export function put(request: Fields, { path, codec }: Member, value: unknown): void {
  const encoded = value === undefined ? undefined : encode(codec, value);
  if (encoded === undefined) return;
  if (path.length === 0) {
    // Several fields may each add entries to one list of keys and values.
    for (const [name, part] of Object.entries(asFields(encoded)))
      request[name] = Array.isArray(part) && isShared(codec, name) ? [...asList(request[name]), ...asList(part)] : part;
    return;
  }
  const each = path.indexOf("*");
  if (each >= 0) {
    const within = (item: unknown): unknown =>
      path.slice(each + 1).reduceRight((inner, step) => ({ [step]: inner }), item);
    put(request, { path: path.slice(0, each), codec: { is: "same" } }, asList(encoded).map(within));
    return;
  }
  const parent = parentAt(request, path);
  const name = path.at(-1) ?? "";
  const present = parent[name];
  parent[name] = isFields(present) && isFields(encoded) ? { ...present, ...encoded } : encoded;
}

const isShared = (codec: Codec, list: string): boolean =>
  codec.is === "struct" &&
  Object.values(codec.members).some(({ path: [root, step] }) => root === list && step?.includes("="));

/** The struct or list that holds the end of `path`, made where the request lacks it. An array takes "0" as a key. */
export function parentAt(request: Fields, path: string[]): Fields {
  let parent = request;
  for (const [at, step] of path.slice(0, -1).entries()) {
    const next = path[at + 1] ?? "";
    const [member, key] = keyOf(step);
    if (key === undefined) parent = (parent[step] ??= next === "0" || keyOf(next)[1] !== undefined ? [] : {}) as Fields;
    else {
      const list = parent as unknown as Fields[];
      parent = list.find((item) => item[member] === key) ?? { [member]: key };
      if (!list.includes(parent)) list.push(parent);
    }
  }
  return parent;
}

const keyOf = (step: string): [member: string, key?: string] =>
  step.includes("=") ? (step.split(/=(.*)/) as [string, string]) : [step];

/** Decodes a value out of a response. */
export function take(response: unknown, { path, codec }: Member): unknown {
  return decode(codec, pluck(response, path));
}

export function pluck(value: unknown, path: string[], from = 0): unknown {
  const name = path[from];
  if (name === undefined || value === undefined || value === null) return value ?? undefined;
  if (name === "*") return asList(value).map((item) => pluck(item, path, from + 1));
  if (Array.isArray(value) && name.includes("=")) {
    const [member, key] = keyOf(name);
    return pluck(
      value.find((item) => asFields(item)[member] === key),
      path,
      from + 1,
    );
  }
  return pluck(name === "0" ? asList(value)[0] : asFields(value)[name], path, from + 1);
}

/** Buffer skips what is not base64, which would send other bytes than the user meant. */
function fromBase64(text: string): Buffer {
  if (!/^[A-Za-z0-9+/\s]*={0,2}\s*$/.test(text)) throw new Refusal("it is not base64");
  return Buffer.from(text, "base64");
}

function parseTime(text: string): Date {
  const time = new Date(text);
  // Date would also take forms without a zone, and read them in the machine's.
  if (!/^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/i.test(text) || Number.isNaN(time.getTime())) {
    throw new Refusal(`"${text}" is not a time such as 2026-01-31T12:00:00Z`);
  }
  return time;
}
