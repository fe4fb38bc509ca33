/** Extracts the facts of upstream's API from a checkout of provider-upjet-aws. No description is read. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { Schema } from "../emit/openapi.ts";
import { GenerationError } from "../errors.ts";
import type { UpstreamCredit, UpstreamFacts, UpstreamField, UpstreamKind, UpstreamPlurals } from "../facts.ts";
import { byName } from "../names.ts";
import { type GoFacts, goFactsOf } from "./upstream-types.ts";

const CREDIT: UpstreamCredit = {
  source: "https://github.com/crossplane-contrib/provider-upjet-aws",
  authors: "The Crossplane Authors",
  license: "Apache-2.0",
};

interface CrdSpec {
  names: { kind: string; plural: string };
  versions: { name: string; served: boolean; storage: boolean; schema: { openAPIV3Schema: Schema } }[];
}

function crdsIn(checkout: string): { family: string; plural: string; file: string }[] {
  const folder = join(checkout, "package", "crds");
  if (!existsSync(folder) || !existsSync(join(checkout, "apis", "cluster"))) {
    throw new GenerationError([`${checkout} is no checkout of provider-upjet-aws: it needs apis/ and package/crds/`]);
  }
  return readdirSync(folder).flatMap((name) => {
    const [, family, plural] = /^(\w+)\.aws\.upbound\.io_(\w+)\.yaml$/.exec(name) ?? [];
    return family && plural ? { family, plural, file: join(folder, name) } : [];
  });
}

/** What is `known` stays, since a checkout may be sparse. */
export function upstreamPlurals(checkout: string, known: Record<string, string> = {}): UpstreamPlurals {
  const plurals = crdsIn(checkout).map(({ family, plural, file }) => {
    // Parsing a thousand CRDs whole would take minutes.
    const kind = /^ {4}kind: (\w+)/m.exec(readFileSync(file, "utf8"))?.[1];
    if (kind === undefined) throw new GenerationError([`${file} names no kind`]);
    return [`${family}/${kind}`, plural] as const;
  });
  return { ...CREDIT, plurals: byName([...Object.entries(known), ...plurals]) };
}

export function upstreamFacts(checkout: string, family: string): UpstreamFacts {
  const crds = crdsIn(checkout).filter((crd) => crd.family === family);
  if (crds.length === 0) throw new GenerationError([`${checkout} has no family ${family}`]);
  return { ...CREDIT, kinds: byName(crds.map(({ file }) => kindOf(checkout, family, file))) };
}

function kindOf(checkout: string, family: string, file: string): [string, UpstreamKind] {
  const specIn = (path: string): CrdSpec => (parse(readFileSync(path, "utf8")) as { spec: CrdSpec }).spec;
  const storedIn = ({ versions }: CrdSpec): string => versions.find(({ storage }) => storage)?.name ?? "";
  const [cluster, namespaced] = [specIn(file), specIn(file.replace(/\.upbound\.io_(?=\w+\.yaml$)/, ".m$&"))];
  const { kind, plural } = cluster.names;
  const served = cluster.versions.filter((version) => version.served);
  const newest = served.at(-1);
  if (!newest) throw new GenerationError([`${file} serves no version`]);
  const go = goFactsOf(join(checkout, "apis", "cluster", family, newest.name), family, kind);
  const facts = {
    terraform: go.terraform,
    plural,
    versions: served.map(({ name }) => name),
    storedVersion: storedIn(cluster),
    namespacedVersion: storedIn(namespaced),
    fields: fieldsOf(newest.schema.openAPIV3Schema, go),
    references: byName(Object.entries(go.references)),
  };
  return [kind, facts];
}

function fieldsOf({ properties: { spec, status } = {} }: Schema, go: GoFacts): UpstreamKind["fields"] {
  const links = Object.entries(go.references).flatMap(([path, { ref, selector }]) =>
    [ref, selector].map((name) => path.replace(/\w+$/, name)),
  );
  const rules = spec?.["x-kubernetes-validations"] ?? [];
  const ruled = rules.map(({ message }) => /^spec\.forProvider\.(\w+) is a required parameter/.exec(message)?.[1]);
  const fields = new Map<string, UpstreamField>();
  function visit(section: "spec" | "init" | "status", block: Schema | undefined, prefix: string): void {
    for (const [name, schema] of Object.entries(block?.properties ?? {})) {
      if (links.includes(prefix + name)) continue;
      const isSecret = section !== "status" && name.endsWith("SecretRef");
      const path = prefix + (isSecret ? name.replace(/SecretRef$/, "") : name);
      const isRequired = block?.required?.includes(name) === true || ruled.includes(prefix + name);
      fields.set(path, {
        ...(fields.get(path) ?? (isSecret ? secretFormOf(schema) : formOf(schema))),
        ...(isRequired && { required: true }),
        [section]: true,
      });
      if (!isSecret) visit(section, schema.items ?? schema, `${path}.`);
    }
  }
  visit("spec", spec?.properties?.forProvider, "");
  visit("init", spec?.properties?.initProvider, "");
  visit("status", status?.properties?.atProvider, "");
  for (const path of go.published) if (!fields.has(path)) fields.set(path, { type: "string", sensitive: true });
  return byName([...fields]);
}

function formOf(schema: Schema): UpstreamField {
  const { type, additionalProperties } = schema.items ?? schema;
  const many = schema.items && (schema["x-kubernetes-list-type"] === "set" ? "set" : "list");
  if (type === "object" && !additionalProperties) return { type: "block", ...(many ? { many } : { single: true }) };
  const types = { object: "map", array: "string", integer: "number" } as const;
  return {
    type: type === "object" || type === "array" || type === "integer" ? types[type] : type,
    ...(many && { many }),
  };
}

/** A selector with no `key` takes a whole Secret. */
const secretFormOf = (schema: Schema): UpstreamField => ({
  type: (schema.items ?? schema).properties?.key ? "string" : "map",
  ...(schema.items && { many: "list" }),
  sensitive: true,
});
