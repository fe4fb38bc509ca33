import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { FamilyConfig, FamilySettings, KindConfig } from "@hawser/binding";
import { familyFolder, kindFolders, sourceFamilies } from "@hawser/catalog";
import { GenerationError } from "../errors.ts";
import type { SdkFacts, TerraformFacts } from "../facts.ts";
import { ROOT, schemaFile } from "../paths.ts";

export interface Facts {
  terraform: TerraformFacts;
  sdk: SdkFacts;
}

const defaultOf = async <T>(file: string): Promise<T> =>
  ((await import(pathToFileURL(join(ROOT, file)).href)) as { default: T }).default;

export async function loadFamily(name: string): Promise<FamilyConfig> {
  const kinds = kindFolders(name).map((folder) => defaultOf<KindConfig>(`${folder}/config.ts`));
  return {
    ...(await defaultOf<FamilySettings>(`${familyFolder(name)}/src/family.ts`)),
    kinds: await Promise.all(kinds),
  };
}

export const loadFamilies = (): Promise<FamilyConfig[]> => Promise.all(sourceFamilies().map(loadFamily));

export function loadFacts(family: string): Facts {
  const read = (name: "terraform" | "sdk"): unknown => {
    const file = schemaFile(family, name);
    if (!existsSync(file)) throw new GenerationError([`${file} is missing; run \`npm run schemas\``]);
    return JSON.parse(readFileSync(file, "utf8"));
  };
  return { terraform: read("terraform") as TerraformFacts, sdk: read("sdk") as SdkFacts };
}
