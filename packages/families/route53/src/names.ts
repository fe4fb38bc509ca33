/** Domain names, which Route 53 returns in lower case, with a final dot, and with octal escapes such as `\052`. */
import { exact } from "@hawser/binding";
import { asText } from "@hawser/runtime";

const escaped = (character: string): string => `\\${(character.codePointAt(0) ?? 0).toString(8).padStart(3, "0")}`;

/** One spelling of a name: Route 53's, without the final dot. */
export const plainName = (name: unknown): string =>
  (asText(name) ?? "")
    .replace(/(.)\.$/, "$1")
    .toLowerCase()
    .replace(/(\\[0-7]{3})|[^a-z\d_.-]/gu, (character, escape?: string) => escape ?? escaped(character));

export const sameName = exact((want: unknown, have: unknown) => plainName(want) === plainName(have));

/** As Terraform does it: a name that does not end in the zone's is taken to be inside the zone, even with a final dot. */
export function fullName(name: unknown, zoneName: unknown): string {
  const [own, zone] = [plainName(name), plainName(zoneName)];
  if (own.endsWith(zone)) return own;
  return own === "" ? zone : `${own}.${zone}`;
}

/** A wildcard as people write it. */
export const readableName = (name: unknown): string => plainName(name).replace(/^\\052\./, "*.");
