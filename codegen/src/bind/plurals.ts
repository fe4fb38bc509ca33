import type { Facts } from "../load/families.ts";

function guessPlural(kind: string): string {
  const name = kind.toLowerCase();
  if (/(ss|x|ch|sh)$/.test(name)) return `${name}es`;
  if (name.endsWith("s")) return name;
  return /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : `${name}s`;
}

/** Another plural would make another CRD, so it is guessed only for a kind that upstream lacks. */
export const pluralOf = ({ plurals }: Facts, family: string, kind: string): string =>
  plurals?.[`${family}/${kind}`] ?? guessPlural(kind);
