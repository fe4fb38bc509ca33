/** The binding table: what the generator works out for a kind, as plain data. */
import type { Recovery, Reference, SecretField } from "@hawser/runtime";

/** The keys and types that a JSON document in a string may have. */
export type JsonShape =
  "string" | "number" | "boolean" | "any" | { list: JsonShape } | { of: Record<string, JsonShape> };

/** How a value of the spec becomes a value of the SDK, and back. */
export type Codec =
  | { is: "same" | "time" | "numberText" | "booleanText" | "enabledFlag" | "base64" }
  /** A number or a flag in the spec, and text in the SDK. */
  | { is: "textNumber" | "textBoolean" }
  | { is: "json"; shape: JsonShape }
  /** `wrapped` is one value in the spec and a list in the SDK; `unwrapped` is the reverse. */
  | { is: "list" | "wrapped" | "unwrapped"; of: Codec }
  /** A map in the spec, a list of pairs in the SDK. */
  | { is: "pairs"; key: string; value: string }
  /** A list of blocks in the spec, a map in the SDK. With `only`, the map's values are that one field. */
  | { is: "keyed"; key: string; only?: string; of: Codec }
  | { is: "struct"; members: Record<string, Member> };

export interface Member {
  /** SDK member names. `0` takes a list's first item, and `*` each item. */
  path: string[];
  codec: Codec;
  /** The path ends in a key of a map, whose entries AWS sets one by one. */
  entry?: true;
}

export interface Field {
  name: string;
  type: "string" | "number" | "boolean" | "map" | "block";
  many?: "list" | "set";
  fields?: Field[];
  sensitive?: true;
  /** An object that may create or update must set it. */
  required?: boolean;
  /** Nested in a setting, but only ever reported. */
  statusOnly?: true;
  /** Its 0 or false means unset, or is left out of the create. */
  zero?: "unset" | "notOnCreate";
  /** Has no place in the status. */
  specOnly?: true;
  /** Nested in a readable block, but never returned. */
  writeOnly?: true;
}

/** `inherited` comes from the source of a copy, and is checked afterwards like any create-only field. */
export type CreateAnswer = Member | "afterCreate" | "inherited" | "hook" | { rejected: string };
/** `resend` has no member: changing the field only causes the update call. */
export type UpdateAnswer = Member | "createOnly" | "revision" | "hook" | "resend" | "tagCalls";
export type RemoveAnswer = "keep" | "hook" | { clearTo: unknown };

export interface Readable extends Field {
  read: Member | "writeOnly" | "hook" | "place" | "externalName" | "tags";
  /** Where AWS shows a value that it has accepted and deferred. */
  pending?: Member;
}

export interface SettingRow extends Readable {
  role: "setting";
  create: Record<string, CreateAnswer>;
  update: UpdateAnswer;
  remove: RemoveAnswer;
}

export type Row =
  | SettingRow
  | (Readable & { role: "status" | "place" })
  | (Field & { role: "steering" })
  | (Field & { role: "unsupported" | "ignored"; reason: string });

/** A member that says which resource an operation is about. */
export interface Address {
  member: string;
  /** The resource's id or handle, or else a part of its place. */
  from: "id" | { place: string };
  asList?: true;
}

export interface Call {
  name: string;
  address: Address[];
}

export interface TagCalls {
  add: { name: string; arn: string; tags: Member };
  remove: { name: string; arn: string; keys: string };
  /** Only where the read does not include the tags. */
  list?: { name: string; arn: string; tags: Member };
  read?: Member;
}

export interface Table {
  family: string;
  kind: string;
  plural: string;
  versions: { cluster: string; namespaced: string };
  recovery: Recovery;
  namesIgnoreCase?: true;
  /** `item` is the path to the resource in the response. A create that returns none is known by its key. */
  create: Record<string, Call & { item?: string[] }>;
  /** `withoutId` says that the response does not repeat the id. */
  read: Call & { item: string[]; withoutId?: true };
  /** `whole` says that the listed items are as complete as a read. */
  list?: Call & { items: string; page: string; whole: boolean };
  /** `always` names the fields that every update must carry. */
  update?: Call & { always: string[] };
  delete?: Call;
  tags?: TagCalls;
  rows: Row[];
  references: Reference[];
  secrets: SecretField[];
}

export const isMember = (answer: unknown): answer is Member =>
  typeof answer === "object" && answer !== null && "codec" in answer;

export const settingsOf = (table: Table): SettingRow[] => table.rows.filter((row) => row.role === "setting");
