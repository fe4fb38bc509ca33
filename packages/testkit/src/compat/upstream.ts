/** Reads a folder that holds provider-upjet-aws's `crds/` and `examples/`. Both are test data, and stay outside. */
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { CORE_SCHEMA, load } from "js-yaml";
import { parseAllDocuments } from "yaml";

export interface ExampleFile {
  /** Such as `rds/cluster/v1beta1/proxy`. */
  name: string;
  namespaced: boolean;
  objects: any[];
}

function yamlFiles(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".yaml")).sort();
}

export function readCrds(folder: string): any[] {
  const crds = join(folder, "crds");
  return yamlFiles(crds).map((name) => load(readFileSync(join(crds, name), "utf8"), { schema: CORE_SCHEMA }));
}

/** Upstream's test harness fills these in before it applies a file. */
function fillPlaceholders(text: string): string {
  return text.replace(/\$\{Rand\.\w+\}/g, "r4nd0m").replace(/\$\{data\.[\w.]+\}/g, "looked-up");
}

export function readExamples(folder: string): ExampleFile[] {
  const examples = join(folder, "examples");
  return yamlFiles(examples).map((file) => {
    const documents = parseAllDocuments(fillPlaceholders(readFileSync(join(examples, file), "utf8")));
    const steps = file.replace(/\.yaml$/, "").split(sep);
    return {
      name: steps.join("/"),
      namespaced: steps.includes("namespaced"),
      objects: documents.flatMap((document) => document.toJS() ?? []),
    };
  });
}
