/** From what was observed of a resource to the least spec that describes it. */
import { isDeepStrictEqual } from "node:util";
import { asTags, type Discovered, type Field, isEmpty, isMember, type KindConfig, userTags } from "@hawser/binding";
import { asFields, asList, type Fields, isFields, mapValues, pickBy, type Place } from "@hawser/runtime";

export interface Parameters {
  forProvider: Fields;
  initProvider?: Fields;
}

/** What an unset field stands for. */
interface Defaults {
  fields: KindConfig["fields"];
  keepZero: string[] | undefined;
}

/** `secretRef` is for a password that the API demands and AWS never tells. */
export function parametersOf({ bound, rule, found, completion }: Discovered, secretRef: Fields): Parameters {
  const { config, table } = bound;
  const defaults = { fields: config.fields, keepZero: rule.keepZero };
  const leftOut = rule.leaveOut?.(found.resource, found.have) ?? [];
  const forProvider = placeFields(table.rows, found.place);
  const initProvider: Fields = {};
  for (const row of table.rows) {
    // AWS knows nothing of a field that steers, but the API may require it.
    const steered = row.role === "steering" ? completion?.settings?.[row.name] : undefined;
    if (steered !== undefined) forProvider[row.name] = steered;
    if (row.role !== "setting" || leftOut.includes(row.name)) continue;
    const { name } = row;
    if (row.sensitive) {
      // In initProvider, the Secret is not needed until a create.
      if (row.required) initProvider[`${name}SecretRef`] = secretRef;
      continue;
    }
    const live = row.update === "tagCalls" ? userTags(found.tags) : (completion?.settings?.[name] ?? found.have[name]);
    const isDocument = isMember(row.read) && row.read.codec.is === "json" && typeof live === "string";
    const value = isDocument ? editable(live) : settable(defaults, row, live, name);
    if (value !== undefined && saysSomething(defaults, row, value, name)) forProvider[name] = value;
    else if (row.required && !config.references?.[name]) forProvider[name] = value ?? zeroOf(row);
  }
  return { forProvider, ...(Object.keys(initProvider).length > 0 && { initProvider }) };
}

/** A place keeps as JSON each part that is not text. */
function placeFields(rows: readonly Field[], place: Place): Fields {
  return mapValues(place, (text, name): unknown => {
    const { type = "string", many } = rows.find((row) => row.name === name) ?? {};
    return type === "string" && !many ? text : JSON.parse(text);
  });
}

/** A JSON document on several lines, without the empty lists that AWS adds. */
function editable(json: string): string {
  const withoutEmptyLists = (_key: string, value: unknown): unknown =>
    isFields(value) ? pickBy(value, (inner) => !Array.isArray(inner) || inner.length > 0) : value;
  return JSON.stringify(JSON.parse(json), withoutEmptyLists, 2);
}

/** A block keeps its zeros and falses, since an update sends it whole and AWS requires some of them. */
function settable(defaults: Defaults, field: Field, value: unknown, path: string): unknown {
  const { fields } = field;
  if (value === undefined || field.statusOnly || field.sensitive) return undefined;
  if (!fields) return value;
  const block = (item: unknown): Fields =>
    Object.fromEntries(
      fields.flatMap((inner) => {
        const innerPath = `${path}.${inner.name}`;
        const kept = settable(defaults, inner, asFields(item)[inner.name], innerPath);
        const isZero = (kept === 0 || kept === false) && kept !== defaults.fields?.[innerPath]?.default;
        return kept !== undefined && (isZero || saysSomething(defaults, inner, kept, innerPath))
          ? [[inner.name, kept]]
          : [];
      }),
    );
  return field.many ? asList(value).map(block) : block(value);
}

/** Whether leaving the value out would make a different resource. */
function saysSomething(defaults: Defaults, field: Field, value: unknown, path: string): boolean {
  const fallback = defaults.fields?.[path]?.default;
  if (fallback !== undefined) return !isDeepStrictEqual(value, fallback);
  if (defaults.keepZero?.includes(path)) return true;
  if (field.type === "map") return Object.keys(asTags(value)).length > 0;
  if (!field.fields || field.many) return !isEmpty(value);
  return field.fields.some((inner) => {
    const part = asFields(value)[inner.name];
    return part !== undefined && saysSomething(defaults, inner, part, `${path}.${inner.name}`);
  });
}

function zeroOf({ type, many }: Field): unknown {
  return many ? [] : { string: "", number: 0, boolean: false, map: {}, block: {} }[type];
}
