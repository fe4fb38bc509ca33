/** Narrows a differing value down to the parts that differ, inside blocks, lists and JSON documents. */
import { isDeepStrictEqual } from "node:util";
import { isEmpty } from "@hawser/binding";
import { asFields, asList, isFields } from "@hawser/runtime";

export interface Leaf {
  path: string;
  from?: unknown;
  to?: unknown;
  sensitive?: true;
}

interface Sides {
  want?: unknown;
  have?: unknown;
  /** What the spec had. A part that AWS has and the spec lacks is going only if it was here. */
  before?: unknown;
}

/** The fields by which the item of a list is known, best first. */
const ITEM_KEYS = ["name", "username", "optionName", "routeKey", "statusCode", "capacityProvider", "containerPort"];

/** People put passwords in a container's environment and in an option's settings, which the API does not mark. */
const SECRET_WORDS = "(password|passwd|secret|token|(api|access|secret|private)[_-]?key)";
const SOUNDS_SECRET = new RegExp(`${SECRET_WORDS}("\\]|\\]\\.value)?$`, "i");

/** For a value that is known to differ, though `leavesOf` sees no part that does. */
export function wholeOf(path: string, { want, have }: Sides): Leaf[] {
  const dropped = leavesOf(path, { want, have, before: have });
  if (dropped.length > 0) return dropped;
  const secret = new RegExp(SECRET_WORDS, "i").test(JSON.stringify([want, have]));
  return [secret ? { path, sensitive: true } : { path, from: have, to: want }];
}

export function leavesOf(path: string, sides: Sides): Leaf[] {
  const [want, have, before] = [sides.want, sides.have, sides.before].map(asDocument);
  const shape = want ?? have;
  if (isFields(shape)) return blockLeaves(path, { want, have, before });
  if ([want, have].some((side) => asList(side).some(isFields))) return listLeaves(path, { want, have, before });
  if (isDeepStrictEqual(want, have)) return [];
  const secret = SOUNDS_SECRET.test(path) && [want, have].some((side) => typeof side === "string");
  return [secret ? { path, sensitive: true } : { path, from: have, to: want }];
}

function asDocument(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function blockLeaves(path: string, { want, have, before }: Sides): Leaf[] {
  const own = (block: unknown, key: string): unknown =>
    Object.hasOwn(asFields(block), key) ? asFields(block)[key] : undefined;
  const going = Object.keys(asFields(have)).filter((key) => want === undefined || own(before, key) !== undefined);
  return [...new Set([...Object.keys(asFields(want)), ...going])].flatMap((key) => {
    const sides = { want: own(want, key), have: own(have, key), before: own(before, key) };
    // AWS leaves zero values out of its answers.
    if (have !== undefined && typeof sides.want !== "string" && isEmpty(sides.want) && isEmpty(sides.have)) return [];
    return leavesOf(/^[\w-]+$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`, sides);
  });
}

function listLeaves(path: string, sides: Sides): Leaf[] {
  const [want, have, before] = [asList(sides.want), asList(sides.have), asList(sides.before)];
  const tellsApart = (name: string, items: unknown[]): boolean =>
    new Set(items.flatMap((item) => asFields(item)[name] ?? [])).size === items.length;
  const key = ITEM_KEYS.find((name) => tellsApart(name, want) && tellsApart(name, have));
  const byLabel = (items: unknown[]): Map<string, unknown> =>
    new Map(items.map((item, index) => [String(key === undefined ? index : asFields(item)[key]), item]));
  const [wanted, live, earlier] = [byLabel(want), byLabel(have), byLabel(before)];
  return [...new Set([...wanted.keys(), ...live.keys()])].flatMap((label) => {
    const item = { want: wanted.get(label), have: live.get(label), before: earlier.get(label) };
    const leaves = leavesOf(`${path}[${label}]`, item);
    const others = leaves.filter((leaf) => leaf.path !== `${path}[${label}].${key ?? ""}`);
    return others.length > 0 ? others : leaves;
  });
}
