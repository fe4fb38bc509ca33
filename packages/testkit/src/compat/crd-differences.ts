/** Every way in which our CRDs differ from upstream's, prose apart. */
import { isDeepStrictEqual } from "node:util";

export interface Difference {
  /** `<CRD> <version> <path> <aspect>`, with `-` for a part that does not apply. */
  id: string;
  theirs: unknown;
  ours: unknown;
  /** Ours may refuse, or lose, something that upstream stores. No reason excuses that. */
  stricter: boolean;
}

export interface Comparison {
  differences: Difference[];
  /** Upstream's field paths, once per CRD and version, and how many of them we have with the same type. */
  fields: { path: string; leaf: boolean; matched: boolean }[];
}

const PROSE = ["description", "deprecationWarning"];
const UNORDERED = ["required", "enum", "categories"];
/** Keywords that only ever refuse values. */
const LIMITS = /^(min|max|exclusive|pattern$|multipleOf$|uniqueItems$|x-kubernetes-list-(type|map-keys)$)/;

const keysOf = (...objects: object[]) => [...new Set(objects.flatMap((object) => Object.keys(object)))];
const lacking = <T>(these: T[] = [], those: T[] = []) => these.filter((item) => !those.includes(item));

/** A rule's message is prose, and its line breaks mean nothing. */
function rulesOf(validations: { rule: string }[] = []): string[] {
  return validations.map(({ rule }) => rule.replace(/\s+/g, " ").trim());
}

function isStricter(aspect: string, theirs, ours): boolean {
  if (aspect === "enum") return ours !== undefined && (theirs === undefined || lacking(theirs, ours).length > 0);
  if (aspect === "required") return lacking(ours, theirs).length > 0;
  if (aspect === "x-kubernetes-list-type" && ours === "atomic") return false;
  return aspect === "type" || aspect === "served" || (LIMITS.test(aspect) && ours !== undefined);
}

export function compareCrds(upstream: any[], built: readonly any[]): Comparison {
  const comparison: Comparison = { differences: [], fields: [] };
  const differ = (at: string[], aspect: string, theirs, ours, stricter = isStricter(aspect, theirs, ours)) => {
    const [crd, version = "-", ...path] = at;
    const id = [crd, version, path.join(".").replaceAll(".[]", "[]") || "-", aspect].join(" ");
    comparison.differences.push({ id, theirs, ours, stricter });
  };

  function compareKeywords(at: string[], theirs: object, ours: object, except: string[]) {
    for (const key of lacking(keysOf(theirs, ours), [...PROSE, ...except])) {
      const [a, b] = [theirs[key], ours[key]].map((value) => (UNORDERED.includes(key) ? value?.toSorted() : value));
      if (!isDeepStrictEqual(a, b)) differ(at, key, a, b);
    }
  }

  function compareRules(at: string[], theirs, ours) {
    const [a, b] = [theirs, ours].map((schema) => rulesOf(schema["x-kubernetes-validations"]));
    for (const rule of lacking(a, b)) differ(at, "rule", rule, undefined, false);
    for (const rule of lacking(b, a)) {
      // One of their rules with a further way to pass it refuses less.
      differ(at, "rule", undefined, rule, !a.some((their) => rule.startsWith(`${their} || `)));
    }
  }

  /** Goes on below a field that we lack, so that all of upstream's paths are counted. */
  function compareSchemas(at: string[], theirs, ours) {
    if (ours) {
      compareKeywords(at, theirs, ours, ["properties", "items", "additionalProperties", "x-kubernetes-validations"]);
      compareRules(at, theirs, ours);
    }
    for (const [step, a, b] of childrenOf(theirs, ours)) {
      if (!a) differ([...at, step], "extra", undefined, b.type, false);
      else if (ours && !b) differ([...at, step], "missing", a.type, undefined, true);
      if (!a) continue;
      if (step !== "[]" && step !== "*") {
        const path = [...at.slice(2), step].join(".");
        comparison.fields.push({ path, leaf: !(a.items ?? a).properties, matched: typeOf(a) === typeOf(b) });
      }
      compareSchemas([...at, step], a, b);
    }
  }

  for (const { metadata, spec } of upstream) {
    const { name } = metadata;
    const own = built.find((crd) => crd.metadata.name === name)?.spec;
    if (own) {
      // Upstream's conversion stanza is added when its packages are made.
      compareKeywords([name], spec, own, ["names", "versions", "conversion"]);
      compareKeywords([name], spec.names, own.names, []);
      const namesOf = ({ versions }) => versions.map((version) => version.name);
      for (const version of lacking(namesOf(own), namesOf(spec))) differ([name], "extra", undefined, version, false);
    } else differ([name], "missing", spec.names.kind, undefined, true);
    for (const version of spec.versions) {
      const at = [name, version.name];
      const ours = own?.versions.find((each) => each.name === version.name);
      if (ours) compareKeywords(at, withWideColumnsApart(version), withWideColumnsApart(ours), ["schema"]);
      else if (own) differ(at, "missing", version.name, undefined, true);
      compareSchemas(at, version.schema.openAPIV3Schema, ours?.schema.openAPIV3Schema);
    }
  }
  return comparison;
}

/** So that an excuse for the columns of `-o wide` is none for those of a plain `kubectl get`. */
function withWideColumnsApart({ additionalPrinterColumns: columns = [] as any[], ...version }) {
  return {
    ...version,
    additionalPrinterColumns: columns.filter(({ priority }) => !priority),
    wideColumns: columns.filter(({ priority }) => priority),
  };
}

function childrenOf(theirs, ours): [string, any, any][] {
  const [a, b] = [theirs, ours].map((schema) => ({
    ...schema?.properties,
    ...(schema?.items && { "[]": schema.items }),
    ...(schema?.additionalProperties && { "*": schema.additionalProperties }),
  }));
  return keysOf(a, b).map((step) => [step, a[step], b[step]]);
}

/** Such as `array<string>`. */
function typeOf(schema): string | undefined {
  const inner = schema?.items ?? schema?.additionalProperties;
  return inner ? `${schema.type}<${typeOf(inner)}>` : schema?.type;
}
