import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { FamilyConfig, FamilySettings, KindConfig } from "@hawser/binding";
import { familyFolder, kindFolders, sourceFamilies } from "@hawser/catalog";
import { messageOf } from "@hawser/runtime";
import { GenerationError } from "../errors.ts";
import type { SdkFacts, TerraformFacts, UpstreamFacts, UpstreamPlurals } from "../facts.ts";
import { PLURALS_FILE, ROOT, schemaFile } from "../paths.ts";

export interface Facts {
  terraform: TerraformFacts;
  sdk: SdkFacts;
  /** A family that upstream lacks has none, and one in the first release's form needs none. */
  upstream?: UpstreamFacts | undefined;
  plurals?: UpstreamPlurals["plurals"] | undefined;
}

const defaultOf = async <T>(file: string): Promise<T> =>
  ((await import(pathToFileURL(join(ROOT, file)).href)) as { default: T }).default;

export const loadProfile = (name: string): Promise<FamilySettings> => defaultOf(`${familyFolder(name)}/src/family.ts`);

export async function loadFamily(name: string): Promise<FamilyConfig> {
  const kinds = kindFolders(name).map((folder) => defaultOf<KindConfig>(`${folder}/config.ts`));
  return { ...(await loadProfile(name)), kinds: await Promise.all(kinds) };
}

export const loadFamilies = (): Promise<FamilyConfig[]> => Promise.all(sourceFamilies().map(loadFamily));

function readFacts(file: string): unknown {
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  } catch (error) {
    throw new GenerationError([`${file} cannot be read; restore it or extract it again (${messageOf(error)})`]);
  }
}

export const loadPlurals = (): Facts["plurals"] => (readFacts(PLURALS_FILE) as UpstreamPlurals | undefined)?.plurals;

export const loadUpstream = (family: string): Pick<Facts, "upstream" | "plurals"> => ({
  upstream: readFacts(schemaFile(family, "upstream")) as UpstreamFacts | undefined,
  plurals: loadPlurals(),
});

export function loadFacts(family: string): Facts {
  const [terraform, sdk] = (["terraform", "sdk"] as const).map((name) => {
    const file = schemaFile(family, name);
    if (!existsSync(file)) throw new GenerationError([`${file} is missing; run \`npm run schemas\``]);
    return readFacts(file);
  });
  return { terraform: terraform as TerraformFacts, sdk: sdk as SdkFacts, ...loadUpstream(family) };
}
