/** load → bind → check → emit. Nothing here writes: each function returns files by path. */
import type { FamilyConfig } from "@hawser/binding";
import { familyFolder, kindFolder } from "@hawser/catalog";
import { stringify } from "yaml";
import { type KindModel, tryBinding } from "./bind/kind.ts";
import { configCrds } from "./emit/config-crds.ts";
import { crdOf } from "./emit/crds.ts";
import { enumsOf } from "./emit/enums.ts";
import { controllerModule, enumsModule, indexModule, typesModule } from "./emit/modules.ts";
import { familyIndexOf, referenceOf } from "./emit/reference.ts";
import { reportOf } from "./emit/report.ts";
import { GenerationError } from "./errors.ts";
import { sdkFacts } from "./extract/sdk.ts";
import { loadDescriptions } from "./load/descriptions.ts";
import { enumValuesOf } from "./load/enums.ts";
import { loadFacts } from "./load/families.ts";
import { slugOf } from "./paths.ts";

export type Files = Map<string, string>;

/** Binds every kind, so that one run reports the faults of them all. */
export function bindFamily(family: FamilyConfig): KindModel[] {
  const facts = loadFacts(family.name);
  const attempts = family.kinds.map((config) => tryBinding(family, config, facts));
  const problems = attempts.flatMap((attempt) => attempt.problems);
  if (problems.length > 0) throw new GenerationError(problems);
  return attempts.flatMap(({ model }) => model ?? []);
}

function crdFiles(provider: string, crds: object[]): [string, string][] {
  return crds.map((crd) => {
    const { group, names } = (crd as { spec: { group: string; names: { plural: string } } }).spec;
    // Kubernetes reads YAML 1.1, where a bare `on` or `no` is a boolean.
    const yaml = stringify(crd, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
    return [`apps/provider-${provider}/dist/crds/${group}_${names.plural}.yaml`, yaml];
  });
}

export const configFiles = (): Files => new Map(crdFiles("config", configCrds()));

export async function familyFiles(family: FamilyConfig): Promise<Files> {
  const models = bindFamily(family);
  const descriptions = loadDescriptions(family);
  const crds = models.flatMap((model) => [false, true].map((namespaced) => crdOf(model, descriptions, namespaced)));
  const files: Files = new Map(crdFiles(family.name, crds));
  const folder = `${familyFolder(family.name)}/generated`;
  for (const model of models) {
    const slug = slugOf(model.table.kind);
    files.set(`${folder}/${slug}.types.ts`, await typesModule(family, model, descriptions));
    files.set(`${folder}/${slug}.ts`, controllerModule(model));
  }
  const { sdk } = loadFacts(family.name);
  // Facts that the first release extracted have no enums.
  const values = enumValuesOf(sdk.enums ? sdk : sdkFacts(family));
  const enums = Object.fromEntries(models.map((model) => [model.table.kind, enumsOf(model, sdk, values)]));
  files.set(`${folder}/enums.ts`, enumsModule(enums));
  return files.set(`${folder}/index.ts`, indexModule(family, models, sdk));
}

/** The committed reports and reference pages. A test fails when one is stale. */
export function reportFiles(family: FamilyConfig): Files {
  const models = bindFamily(family);
  const pages = `docs/reference/${family.name}`;
  const files: Files = new Map([[`${pages}/README.md`, familyIndexOf(family, models)]]);
  for (const model of models) {
    const slug = slugOf(model.table.kind);
    files.set(`${kindFolder(family.name, model.table.kind)}/bindings.md`, reportOf(model));
    files.set(`${pages}/${slug}.md`, referenceOf(model));
  }
  return files;
}
