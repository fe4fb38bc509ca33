import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { FamilyConfig, FamilySettings, KindConfig } from "@hawser/binding";
import { GenerationError } from "../errors.ts";
import type { SdkFacts, TerraformFacts } from "../facts.ts";
import { ROOT, schemaFile } from "../paths.ts";

export interface Facts {
  terraform: TerraformFacts;
  sdk: SdkFacts;
}

/** The default export of `<each folder of parent>/<file>`, where there is one. */
async function loadEach<T>(parent: string, ...file: string[]): Promise<T[]> {
  const paths = readdirSync(parent)
    .sort()
    .map((name) => join(parent, name, ...file))
    .filter((path) => existsSync(path));
  return Promise.all(paths.map(async (path) => ((await import(pathToFileURL(path).href)) as { default: T }).default));
}

/** Any package with a `src/family.ts` is a family, and any folder in its `src` with a `config.ts` is a kind. */
export async function loadFamilies(): Promise<FamilyConfig[]> {
  const packages = join(ROOT, "packages");
  const families = await loadEach<FamilySettings>(packages, "src", "family.ts");
  return Promise.all(
    families.map(async (family) => ({
      ...family,
      kinds: await loadEach<KindConfig>(join(packages, family.name, "src"), "config.ts"),
    })),
  );
}

export function loadFacts(family: string): Facts {
  const read = (name: "terraform" | "sdk"): unknown => {
    const file = schemaFile(family, name);
    if (!existsSync(file)) throw new GenerationError([`${file} is missing; run \`npm run schemas\``]);
    return JSON.parse(readFileSync(file, "utf8"));
  };
  return { terraform: read("terraform") as TerraformFacts, sdk: read("sdk") as SdkFacts };
}
