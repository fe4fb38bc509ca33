import type { Result } from "./replay.ts";

const CHECKS = ["imported", "not imported", "input", "error"] as const;

/** Each kind of which at least one recorded resource was imported and planned. */
export function coveredKinds(results: Result[]): string[] {
  const imported = results.filter(({ check }) => check === "imported");
  return [...new Set(imported.flatMap(({ kinds }) => kinds))].sort();
}

/** A row for each kind. A check that concerns several kinds counts for each. */
export function tableOf(results: Result[]): string[] {
  const namesOf = ({ family, kinds }: Result) => kinds.map((kind) => `${family} ${kind}`);
  const rows = [...new Set(results.flatMap(namesOf))].sort().map((name) => {
    const own = results.filter((result) => namesOf(result).includes(name));
    const counts = CHECKS.map((check) => own.filter((result) => result.check === check).length);
    return [name, ...counts, own.filter(({ problems }) => problems.length > 0).length].map(String);
  });
  const width = Math.max(...rows.map(([name = ""]) => name.length));
  return [["kind", ...CHECKS, "failed"], ...rows].map(([name = "", ...cells]) =>
    [name.padEnd(width), ...cells.map((cell) => cell.padStart(13))].join(""),
  );
}

export function totalsOf(results: Result[]): string {
  return CHECKS.map((check) => `${check}: ${results.filter((result) => result.check === check).length}`).join(", ");
}
