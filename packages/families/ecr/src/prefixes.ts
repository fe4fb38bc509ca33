/** A prefix of repository names means the same with and without a final slash, and AWS stores it without. */
import { exact, type ExternalName, createOnly, identifierFromProvider } from "@hawser/binding";
import { asText } from "@hawser/runtime";

const withoutSlash = (prefix: string): string => prefix.replace(/\/$/, "");

/** `ROOT` stands for no prefix. */
export const samePrefix = exact(
  (want: unknown, have: unknown): boolean =>
    withoutSlash(asText(want) ?? "ROOT") === withoutSlash(asText(have) ?? "ROOT"),
);

export const prefixField = { update: createOnly, same: samePrefix, encode: withoutSlash };

/** `filter` is the list in which the read takes it. */
export const prefixAsIdentifier = (field: string, filter: string): ExternalName =>
  identifierFromProvider(field, {
    uniqueBy: field,
    sentAs: [filter],
    spelt: { render: ({ id = "" }) => id, parse: (name) => ({ id: withoutSlash(name) }) },
  });
