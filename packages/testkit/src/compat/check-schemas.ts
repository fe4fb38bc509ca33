import { compareCrds } from "./crd-differences.ts";
import type { Departure } from "./facts.ts";
import type { Findings } from "./findings.ts";

/** One result for each of upstream's CRDs that `only` matches, and one for each departure that is not needed. */
export function checkSchemas(upstream: any[], built: readonly any[], departures: Departure[], only?: RegExp): Findings {
  const chosen = upstream.filter(({ metadata }) => only?.test(metadata.name) ?? true);
  const { differences, fields } = compareCrds(chosen, built);
  const excusedBy = (departure: Departure) =>
    differences.filter(({ id, stricter }) => !stricter && departure.id.test(id));
  const excused = new Set(departures.flatMap(excusedBy));

  const results = chosen.map(({ metadata: { name } }) => ({
    name,
    problems: differences
      .filter((difference) => difference.id.startsWith(`${name} `) && !excused.has(difference))
      .map(({ id, theirs, ours, stricter }) => {
        const values = `upstream ${JSON.stringify(theirs)}, ours ${JSON.stringify(ours)}`;
        return `${id.replace(`${name} `, "")}${stricter ? " (ours is stricter)" : ""}: ${values}`;
      }),
  }));
  const unneeded = departures
    .filter((departure) => !only && excusedBy(departure).length === 0)
    .map(({ id }) => ({ name: String(id), problems: ["this departure is no longer needed"] }));

  const share = (some: typeof fields) => `${some.filter(({ matched }) => matched).length} of ${some.length}`;
  const leaves = fields.filter(({ leaf, path }) => leaf && /^(spec|status)\./.test(path));
  return {
    results: [...results, ...unneeded],
    figures: [
      `${share(leaves)} leaf fields of spec and status have the same type, over every version of ${chosen.length} CRDs`,
      `${share(fields)} with blocks and top-level fields counted too`,
      `${excused.size} of ${differences.length} other differences are listed departures`,
    ],
  };
}
