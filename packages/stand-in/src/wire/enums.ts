// The SDK's schemas call an enum a string. Only its type declarations say which member takes which values.
// The build of the `hawser` command replaces this module with its answers.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The values allowed, by `Structure.member`. For a list or map they apply to its items. */
export type EnumMembers = Map<string, string[]>;

const known = new Map<string, EnumMembers>();

function declarationsOf(service: string): string {
  const manifest = createRequire(import.meta.url).resolve(`@aws-sdk/client-${service}/package.json`);
  const folder = join(dirname(manifest), "dist-types", "models");
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  return files.join("\n").replace(/\/\*\*.*?\*\//gs, "");
}

function parse(declarations: string): EnumMembers {
  const enums = new Map<string, string[]>();
  for (const [, name = "", body = ""] of declarations.matchAll(/^export declare const (\w+): \{(.*?)^\}/gms)) {
    enums.set(name, body.match(/(?<=: ")[^"]*/g) ?? []);
  }
  const members: EnumMembers = new Map();
  for (const [, structure = "", body = ""] of declarations.matchAll(/^export interface (\w+) \{(.*?)^\}/gms)) {
    for (const [, member = "", type = ""] of body.matchAll(/(\w+)\??: (?:Record<string, )?(\w+)/g)) {
      const values = enums.get(type);
      if (values !== undefined) members.set(`${structure}.${member}`, values);
    }
  }
  return members;
}

export function enumMembersOf(service: string): EnumMembers {
  const members = known.get(service) ?? parse(declarationsOf(service));
  known.set(service, members);
  return members;
}
