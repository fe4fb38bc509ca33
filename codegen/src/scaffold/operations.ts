/** Guesses which of a service's operations create, read, update and delete a kind, from their words and members. */
import { operationOf } from "../bind/calls.ts";
import type { Struct } from "../bind/shapes.ts";
import type { SdkFacts } from "../facts.ts";
import { slugOf } from "../paths.ts";

export interface Operations {
  create: string;
  read: string;
  list?: string;
  update?: string;
  delete?: string;
}

/** What is known of a kind before its config is written. */
export interface Subject {
  /** What it may be called, such as `Group` and `LogGroup`. */
  nouns: string[];
  /** The names of its settings. */
  fields: string[];
}

/** For each role, its verbs and how likely each is. */
type Verbs = Record<string, number | undefined>;

const CREATE: Verbs = { create: 1, put: 0.8, register: 0.8, upload: 0.8, set: 0.6, add: 0.6, update: 0.3, modify: 0.3 };
const READ: Verbs = { describe: 1, get: 1, list: 0.6, head: 0.5 };
const UPDATE: Verbs = { update: 1, modify: 1, set: 0.8, put: 0.6 };
const DELETE: Verbs = { delete: 1, deregister: 0.8, remove: 0.6, revoke: 0.6, schedule: 0.5, cancel: 0.4 };
/** What undoes a create whose verb names the resource, as Attach does an attachment. */
const OPPOSITES: Record<string, string | undefined> = {
  add: "remove",
  allocate: "release",
  associate: "disassociate",
  attach: "detach",
  authorize: "revoke",
  enable: "disable",
  start: "stop",
  subscribe: "unsubscribe",
};

const FILLERS = new Set(["to", "from", "for", "attributes"]);

const wordsOf = (name: string): string[] => slugOf(name).split(/[-_]/);
const verbOf = (operation: string): string => wordsOf(operation)[0] ?? "";

/** Short enough to make one word of "attach" and "attachment", or "policy" and "policies". */
const stemsOf = (words: string[]): string[] =>
  words.filter((word) => !FILLERS.has(word)).map((word) => word.replace(/(?<!s)e?s$|e$/, "").slice(0, 5));

/** From 0 to 1. */
function likeness(a: string[], b: string[]): number {
  const [ours, theirs] = [new Set(a), new Set(b)];
  return (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size || 1);
}

const isPlainVerb = (verb: string): boolean => [CREATE, READ, UPDATE, DELETE].some((verbs) => verb in verbs);

function nounOf(operation: string): string[] {
  const words = wordsOf(operation);
  return stemsOf(isPlainVerb(verbOf(operation)) ? words.slice(1) : words);
}

function membersIn(struct: Struct, depth: number): string[][] {
  return Object.entries(struct.members()).flatMap(([name, { type }]) => {
    const inner = type.is === "list" ? type.of : type;
    return [stemsOf(wordsOf(name)), ...(inner.is === "struct" && depth > 0 ? membersIn(inner, depth - 1) : [])];
  });
}

/** The share of `names` that the struct has a member for. */
function coverage(names: string[], struct: Struct): number {
  const members = membersIn(struct, 1);
  const isCovered = (name: string): boolean => members.some((member) => likeness(stemsOf(wordsOf(name)), member) > 0.6);
  return names.filter(isCovered).length / (names.length || 1);
}

function best(names: string[], score: (name: string) => number, least = 0): string | undefined {
  const scored = names.map((name) => ({ name, points: score(name) })).filter(({ points }) => points > least);
  return scored.sort((a, b) => b.points - a.points || a.name.length - b.name.length)[0]?.name;
}

/** Where the service has nothing that fits, the usual name stands in, and the build says that it is no operation. */
export function guessOperations(sdk: SdkFacts, { nouns, fields }: Subject): Operations {
  const names = Object.keys(sdk.operations);
  const stems = nouns.map((noun) => stemsOf(wordsOf(noun)));
  const named = (name: string): number => Math.max(...stems.map((noun) => likeness(noun, nounOf(name))));
  const withVerb = (verbs: Verbs): string[] => names.filter((name) => verbOf(name) in verbs);
  const undoing = [...Object.keys(READ), ...Object.keys(DELETE), ...Object.values(OPPOSITES), "tag", "untag"];

  const creators = names.filter((name) => !undoing.includes(verbOf(name)));
  const asCreate = (name: string): number =>
    2 * named(name) + coverage(fields, operationOf(sdk, name).input) + (CREATE[verbOf(name)] ?? 0.6) / 2;
  const create = best(creators, asCreate, 0.8);
  if (create === undefined) return { create: `Create${nouns[0] ?? ""}`, read: `Describe${nouns[0] ?? ""}` };

  const akin = (name: string): number => named(name) + likeness(nounOf(create), nounOf(name));
  const asRead = (name: string): number => {
    const { input, output } = operationOf(sdk, name);
    return akin(name) + Math.max(coverage(fields, output), coverage(fields, input)) + (READ[verbOf(name)] ?? 0) / 2;
  };
  const read = best(withVerb(READ), asRead, 0.7) ?? `Describe${nouns[0] ?? ""}`;
  const opposite = OPPOSITES[verbOf(create)];
  const deleting = opposite === undefined ? DELETE : { [opposite]: 1 };
  const asDelete = (name: string): number =>
    akin(name) + (deleting[verbOf(name)] ?? 0) / 2 + (opposite === undefined ? 0 : 1);
  // A setting of another resource has no delete, and that resource's would be a dangerous guess.
  const isSetting = ["set", "modify"].includes(verbOf(create));
  const isOurs = (name: string): boolean =>
    nounOf(create).every((word) => nounOf(name).includes(word)) || named(name) === 1;
  const deleters = withVerb(deleting).filter(
    (name) => opposite !== undefined || (isSetting ? named(name) === 1 : isOurs(name)),
  );
  const remove = best(deleters, asDelete);
  const update = best(withVerb(UPDATE), (name) => akin(name) + (UPDATE[verbOf(name)] ?? 0) / 2, 1.9);
  const list = best(
    withVerb(READ).filter((name) => name !== read && sdk.operations[name]?.paging),
    akin,
    1.6,
  );
  return { create, read, ...(list && { list }), ...(update && { update }), ...(remove && { delete: remove }) };
}
