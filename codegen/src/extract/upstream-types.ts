/** What only upstream's generated Go says of a kind: its Terraform type, its references and what it publishes. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GenerationError } from "../errors.ts";
import type { UpstreamReference } from "../facts.ts";
import { camelCase } from "../names.ts";

export interface GoFacts {
  terraform: string;
  references: Record<string, UpstreamReference>;
  /** The dotted paths of the values that go to the connection secret. */
  published: string[];
}

interface GoField {
  name: string;
  type: string;
  isList: boolean;
  json: string;
  /** The `+crossplane:generate:reference:` markers above it. */
  markers: Record<string, string | undefined>;
}

type Value = Pick<UpstreamReference, "from" | "prefix" | "extractor">;

/** Upstream's extractors that take no argument. */
const EXTRACTORS: Record<string, Value> = {
  ExtractResourceID: { from: "status.atProvider.id" },
  TerraformID: { from: "status.atProvider.id" },
  ARNExtractor: { from: "status.atProvider.arn" },
  FunctionInvokeARN: { from: "status.atProvider.invokeArn" },
  IntegrationIDPrefixed: { prefix: "integrations/" },
};

function valueOf(extractor: string | undefined): Value {
  if (extractor === undefined) return {};
  const [, path, isObserved] = /\.ExtractParamPath\("([\w.]+)",\s*(true|false)\)$/.exec(extractor) ?? [];
  if (path) return { from: `${isObserved === "true" ? "status.atProvider" : "spec.forProvider"}.${camelCase(path)}` };
  const name = /(\w+)\(.*\)$/.exec(extractor)?.[1] ?? extractor;
  return EXTRACTORS[name] ?? { extractor: name };
}

function fieldsIn(body: string): GoField[] {
  const declarations = body.matchAll(/((?:^\s*\/\/.*\n)*)^\s*(\w+)\s+([^\s`]+)\s+`json:"(\w+)/gm);
  return [...declarations].map(([, comment = "", name = "", type = "", json = ""]) => {
    const markers = [...comment.matchAll(/\+crossplane:generate:reference:(\w+)=(.*\S)/g)];
    return {
      name,
      type: type.replace(/^[[\]*]+/, ""),
      isList: type.startsWith("[]"),
      json,
      markers: Object.fromEntries(markers.map(([, key = "", value]) => [key, value])),
    };
  });
}

function referenceOf(family: string, { name, isList, markers }: GoField, siblings: GoField[]): UpstreamReference {
  const { type = "", extractor, refFieldName, selectorFieldName } = markers;
  const [, targetFamily = family, kind = type] = /\/(\w+)\/v\w+\.(\w+)$/.exec(type) ?? [];
  const jsonOf = (wanted: string): string => {
    const sibling = siblings.find((each) => each.name === wanted);
    if (!sibling) throw new GenerationError([`upstream's ${family} has a reference for ${name}, but no ${wanted}`]);
    return sibling.json;
  };
  return {
    target: `${targetFamily}/${kind}`,
    ref: jsonOf(refFieldName ?? `${name}${isList ? "Refs" : "Ref"}`),
    selector: jsonOf(selectorFieldName ?? `${name}Selector`),
    ...valueOf(extractor),
  };
}

/** `folder` is one version of one family's Go package. */
export function goFactsOf(folder: string, family: string, kind: string): GoFacts {
  const [types = "", methods = ""] = ["types", "terraformed"].map((part) =>
    readFileSync(join(folder, `zz_${kind.toLowerCase()}_${part}.go`), "utf8").replaceAll("\r\n", "\n"),
  );
  const bodies = [...types.matchAll(/^type (\w+) struct \{\n([^]*?)^\}/gm)];
  const structs = new Map(bodies.map(([, name = "", body = ""]) => [name, fieldsIn(body)]));
  function* referencesIn(struct: string, prefix: string): Generator<[string, UpstreamReference]> {
    const fields = structs.get(struct) ?? [];
    for (const field of fields) {
      if (field.markers.type) yield [prefix + field.json, referenceOf(family, field, fields)];
      else yield* referencesIn(field.type, `${prefix}${field.json}.`);
    }
  }
  const parameters = structs.get(`${kind}Spec`)?.find(({ json }) => json === "forProvider")?.type;
  const terraform = /GetTerraformResourceType\(\) string \{\s*return "(\w+)"/.exec(methods)?.[1];
  if (parameters === undefined || terraform === undefined)
    throw new GenerationError([`${folder} does not declare ${kind} as upjet does`]);
  const mapping = /GetConnectionDetailsMapping\(\).*\n(.*)/.exec(methods)?.[1] ?? "";
  return {
    terraform,
    references: Object.fromEntries(referencesIn(parameters, "")),
    published: [...mapping.matchAll(/"status\.atProvider\.([^"]+)"/g)].map(([, path = ""]) =>
      path.replace(/\[.\]/g, ""),
    ),
  };
}
