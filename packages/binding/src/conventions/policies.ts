/** IAM's policy language, which every service that stores a policy hands back in a spelling of its own. */
import { asText, type Fields, isFields, mapValues } from "@hawser/runtime";
import { exact } from "./comparators.ts";
import { stableJson } from "../table/json-document.ts";

/** What a policy without a `Version` has. */
const DEFAULT_VERSION = "2008-10-17";

/** One value and a list of that one are the same, and neither order nor repeats count. */
function setOf(value: unknown, spell: (item: unknown) => unknown): string[] {
  return [...new Set([value ?? []].flat().map((item) => stableJson(spell(item))))].sort();
}

/** A condition takes numbers and flags with or without quotes. */
const asWritten = (value: unknown): unknown =>
  typeof value === "number" || typeof value === "boolean" ? String(value) : value;

const inAnyCase = (value: unknown): unknown => asText(value)?.toLowerCase() ?? value;

const accountOf = (value: unknown): unknown =>
  asText(value)?.replace(/^arn:[\w-]+:iam::(\d{12}):root$/, "$1") ?? asWritten(value);

function principalsOf(principal: unknown): unknown {
  const byType = principal === "*" ? { AWS: "*" } : principal;
  if (!isFields(byType)) return byType;
  return withoutEmptyParts(mapValues(byType, (names, type) => setOf(names, type === "AWS" ? accountOf : asWritten)));
}

/** Condition keys ignore case. Two that differ only in it are both kept, since both must hold. */
function conditionsOf(condition: unknown): unknown {
  if (!isFields(condition)) return condition;
  const tests = Object.entries(condition).flatMap(([operator, keys]): unknown[] =>
    isFields(keys)
      ? Object.entries(keys).map(([key, values]) => [operator, key.toLowerCase(), setOf(values, asWritten)])
      : [[operator, keys]],
  );
  return tests.map(stableJson).sort();
}

const PARTS: Record<string, ((value: unknown) => unknown) | undefined> = {
  Effect: inAnyCase,
  Action: (value) => setOf(value, inAnyCase),
  NotAction: (value) => setOf(value, inAnyCase),
  Resource: (value) => setOf(value, asWritten),
  NotResource: (value) => setOf(value, asWritten),
  Principal: principalsOf,
  NotPrincipal: principalsOf,
  Condition: conditionsOf,
};

function withoutEmptyParts(fields: Fields): Fields {
  const isEmpty = (value: unknown): boolean =>
    value === "" || value === null || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

function statementOf(statement: unknown): unknown {
  if (!isFields(statement)) return statement;
  return withoutEmptyParts(
    mapValues(statement, (value, name) => (Object.hasOwn(PARTS, name) ? PARTS[name]?.(value) : value)),
  );
}

/** One text for every spelling of a policy. Text that is no policy stands for itself. */
export function canonicalPolicy(text: string): string {
  let policy: unknown;
  try {
    // trim also removes a byte order mark.
    policy = JSON.parse(text.trim() || "{}");
  } catch {
    return text;
  }
  if (!isFields(policy)) return text;
  const { Version = DEFAULT_VERSION, Statement, ...rest } = policy;
  return stableJson(withoutEmptyParts({ ...rest, Version, Statement: setOf(Statement, statementOf) }));
}

export const samePolicy = exact(
  (want: unknown, have: unknown): boolean =>
    canonicalPolicy(asText(want) ?? "") === canonicalPolicy(asText(have) ?? ""),
);
