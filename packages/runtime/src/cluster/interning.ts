import { isFields } from "../json.ts";

/**
 * Returns a function that makes each object point at the parts of the one before it that are equal and in the same
 * place. Objects of a kind are mostly alike, and a parser gives each its own copy of everything. None may be changed
 * afterwards.
 */
export function interning<T>(): (object: T) => T {
  let last: unknown;
  return (object) => (last = share(object, last)) as T;
}

function share(value: unknown, model: unknown): unknown {
  // Equal strings are not always one string.
  if (value === model) return model;
  const alike = Array.isArray(value) ? Array.isArray(model) : isFields(value) && isFields(model);
  if (!alike) return value;
  const [parts, modelParts] = [value, model] as [Record<string, unknown>, Record<string, unknown>];
  const keys = Object.keys(parts);
  let equal = keys.length === Object.keys(modelParts).length;
  for (const key of keys) {
    if (Object.hasOwn(modelParts, key)) parts[key] = share(parts[key], modelParts[key]);
    equal &&= Object.hasOwn(modelParts, key) && parts[key] === modelParts[key];
  }
  return equal ? model : value;
}
