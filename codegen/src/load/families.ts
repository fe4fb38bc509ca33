import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { FamilyConfig } from "@hawser/binding";
import { GenerationError } from "../errors.ts";
import type { SdkFacts, TerraformFacts } from "../facts.ts";
import { ROOT, schemaFile } from "../paths.ts";

export interface Facts {
  terraform: TerraformFacts;
  sdk: SdkFacts;
}

/** Any package with a `src/family.ts` is a family. */
export async function loadFamilies(): Promise<FamilyConfig[]> {
  const files = readdirSync(join(ROOT, "packages"))
    .sort()
    .map((name) => join(ROOT, "packages", name, "src", "family.ts"));
  const families: FamilyConfig[] = [];
  for (const file of files.filter((each) => existsSync(each))) {
    families.push(((await import(pathToFileURL(file).href)) as { default: FamilyConfig }).default);
  }
  return families;
}

export function loadFacts(family: string): Facts {
  const read = (name: "terraform" | "sdk"): unknown => {
    const file = schemaFile(family, name);
    if (!existsSync(file)) throw new GenerationError([`${file} is missing; run \`npm run schemas\``]);
    return JSON.parse(readFileSync(file, "utf8"));
  };
  return { terraform: read("terraform") as TerraformFacts, sdk: read("sdk") as SdkFacts };
}
