/** From what was observed of a resource to the least spec that describes it. */
import { isDeepStrictEqual } from "node:util";
import { asTags, type Discovered, type Field, isEmpty, type KindConfig, userTags } from "@hawser/binding";
import { asFields, asList, asText, type Fields } from "@hawser/runtime";

export interface Parameters {
  forProvider: Fields;
  initProvider?: Fields;
}

/** Names the Secret key that would hold a password, given the name of the item that it belongs to. */
type SecretFor = (item: string | undefined) => Fields;

export function parametersOf({ bound: { config, table }, rule, found }: Discovered, secretFor: SecretFor): Parameters {
  const leftOut = rule.leaveOut?.(found.resource) ?? [];
  const forProvider: Fields = { region: found.place.region, ...found.place };
  const initProvider: Fields = {};
  for (const row of table.rows) {
    if (row.role !== "setting" || leftOut.includes(row.name)) continue;
    const { name } = row;
    const secret = table.secrets.find(({ path }) => path[0] === name);
    if (secret && row.required) {
      // The API demands a password that AWS never tells. In initProvider it is not looked for until a create.
      const { itemKey = "" } = secret;
      const key = `${secret.path.at(-1) ?? ""}SecretRef`;
      if (row.sensitive) initProvider[key] = secretFor(undefined);
      else {
        const items = asList(found.have[name]).map((item) => asText(asFields(item)[itemKey]));
        initProvider[name] = items.map((item) => ({ [itemKey]: item, [key]: secretFor(item) }));
      }
      continue;
    }
    const live = row.update === "tagCalls" ? userTags(found.tags) : found.have[name];
    const value = settable(config, row, live, name);
    if (value !== undefined && saysSomething(config, row, value, name)) forProvider[name] = value;
    else if (row.required && !config.references?.[name]) forProvider[name] = value ?? zeroOf(row);
  }
  return { forProvider, ...(Object.keys(initProvider).length > 0 && { initProvider }) };
}

/** A block keeps its zeros and falses, since an update sends it whole and AWS requires some of them. */
function settable(config: KindConfig, field: Field, value: unknown, path: string): unknown {
  const { fields } = field;
  if (value === undefined || field.statusOnly || field.sensitive) return undefined;
  if (!fields) return value;
  const block = (item: unknown): Fields =>
    Object.fromEntries(
      fields.flatMap((inner) => {
        const innerPath = `${path}.${inner.name}`;
        const kept = settable(config, inner, asFields(item)[inner.name], innerPath);
        const isZero = (kept === 0 || kept === false) && kept !== config.fields?.[innerPath]?.default;
        return kept !== undefined && (isZero || saysSomething(config, inner, kept, innerPath))
          ? [[inner.name, kept]]
          : [];
      }),
    );
  return field.many ? asList(value).map(block) : block(value);
}

/** Whether leaving the value out would make a different resource. */
function saysSomething(config: KindConfig, field: Field, value: unknown, path: string): boolean {
  const fallback = config.fields?.[path]?.default;
  if (fallback !== undefined) return !isDeepStrictEqual(value, fallback);
  if (field.type === "map") return Object.keys(asTags(value)).length > 0;
  if (!field.fields || field.many) return !isEmpty(value);
  return field.fields.some((inner) => {
    const part = asFields(value)[inner.name];
    return part !== undefined && saysSomething(config, inner, part, `${path}.${inner.name}`);
  });
}

function zeroOf({ type, many }: Field): unknown {
  return many ? [] : { string: "", number: 0, boolean: false, map: {}, block: {} }[type];
}
