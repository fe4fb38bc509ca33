import type { Departures } from "./departures.ts";
import type { Difference } from "./differences.ts";
import type { Result } from "./suite.ts";

const show = (value: unknown) => (value === undefined ? "nothing" : JSON.stringify(value));

function describe({ in: where, at, terraform, hawser }: Difference) {
  if (where === "adoption") return `adoption: ${at}: ${show(hawser)}`;
  return `${where}: ${at}: Terraform ${show(terraform)}, Hawser ${show(hawser)}`;
}

/** Each example that Terraform ran passes or fails once. */
export function report(results: Result[], departures: Departures) {
  const lines: string[] = [];
  let [passed, failed, listed] = [0, 0, 0];
  for (const { title, terraformError, errors, created, adopted } of results) {
    const reason = terraformError && departures.reasonNotRun(title, terraformError);
    const differences = [...(created?.differences ?? []), ...(adopted?.differences ?? [])];
    const unlisted = differences.filter((difference) => !departures.allows(difference));
    const problems = [...errors, ...(terraformError && !reason ? [`Terraform: ${terraformError}`] : [])];
    problems.push(...new Set(unlisted.map(describe)));
    listed += differences.length - unlisted.length;

    if (problems.length > 0) {
      failed++;
      lines.push(`FAILED ${title}`, ...problems.map((problem) => `  ${problem}`));
    } else if (reason) lines.push(`not run ${title}: ${reason}`);
    else passed++;
  }
  for (const entry of departures.unused) {
    failed++;
    lines.push(`FAILED end-state-departures.yaml no longer needs its ${entry}`);
  }

  const sum = (count: (result: Result) => number | undefined) =>
    results.reduce((total, result) => total + (count(result) ?? 0), 0);
  const kinds = (some: Result[]) => new Set(some.map(({ title }) => title.split("/", 2).join("/"))).size;
  const ran = results.filter(({ terraformError }) => terraformError === undefined);
  const writes = sum(({ adopted }) => adopted?.writes);
  lines.push(
    `Terraform ran ${ran.length} of ${results.length} examples, of ${kinds(ran)} of ${kinds(results)} kinds`,
    `${sum(({ created }) => created?.compared)} values in AWS compared`,
    `${sum(({ adopted }) => adopted?.objects)} objects adopted, with ${writes} writes to AWS`,
    `${sum(({ adopted }) => adopted?.compared)} values of status.atProvider compared`,
    `${listed} differences are listed departures`,
    `${passed} passed, ${failed} failed`,
  );
  return { lines, failed };
}
