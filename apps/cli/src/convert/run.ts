import { familyNames } from "../catalogue.ts";
import { describeProblem, ManifestError } from "../manifests/manifest.ts";
import { nothingIn, readManifests } from "../manifests/read.ts";
import { reportReading } from "../manifests/report.ts";
import type { OutputFormat } from "../output/options.ts";
import { counted, paint, printJson } from "../output/print.ts";
import { withProgress } from "../output/progress.ts";
import { toYaml } from "../output/yaml.ts";
import { printableLine } from "../terminal.ts";
import { isNamespace } from "../validate/metadata.ts";
import { convertManifests, type Converted } from "./convert.ts";
import type { ConvertOptions, Remark } from "./draft.ts";

export interface ConvertCommandOptions extends ConvertOptions {
  output: OutputFormat;
}

const LEVEL_COLOURS = {
  note: "cyan",
  "not carried": "yellow",
  held: "yellow",
  invalid: "yellow",
  DANGER: "red",
} as const;

export async function runConvert(paths: readonly string[], options: ConvertCommandOptions): Promise<void> {
  if (options.namespace !== undefined && !isNamespace(options.namespace)) {
    throw new Error("--namespace must be up to 63 lower-case letters, digits and dashes");
  }
  const { manifests, problems, ...notes } = readManifests(paths);
  reportReading(notes);
  if (problems.length > 0) throw new ManifestError(problems);
  if (manifests.length === 0) throw new ManifestError(nothingIn(paths));
  const results = await withProgress((update) => convertManifests(manifests, options, update));

  const remarks = results.flatMap(ownRemarks);
  const otherFamilies = describeOtherFamilies(results.flatMap((result) => result.remarks));
  const items = results.flatMap(({ objects }) => objects);
  if (options.output === "json") printJson({ apiVersion: "v1", kind: "List", items });
  else process.stdout.write(results.flatMap(documentsOf).join("---\n"));

  const open = remarks.filter(({ level }) => level !== "note").length + otherFamilies.length;
  const converted = results.filter((result) => result.converted).length;
  const summary = `Converted ${converted} of ${counted(results.length, "object")}; ${open} to resolve.`;
  process.stderr.write([...remarks.map(describeRemark), ...otherFamilies, summary, ""].join("\n"));
  if (open > 0) process.exitCode = 2;
}

const ownRemarks = ({ remarks }: Converted): Remark[] => remarks.filter(({ otherFamily }) => otherFamily === undefined);

/** A line for all that have the same reason. A repository may hold hundreds, and they stay with their provider. */
function describeOtherFamilies(remarks: readonly Remark[]): string[] {
  const counts = new Map<string, number>();
  for (const { otherFamily: group } of remarks)
    if (group !== undefined) counts.set(group, (counts.get(group) ?? 0) + 1);
  return [false, true].flatMap((served) => {
    const groups = [...counts]
      .filter(([group]) => familyNames.includes(group.split(".")[0] ?? "") === served)
      .map(([group, count]) => `${group} (${count})`);
    if (groups.length === 0) return [];
    const which = served ? "Hawser serves, but has no conversion for," : "Hawser has no provider for";
    const message = `objects of families that ${which} are printed unchanged: ${groups.sort().join(", ")}`;
    return `${paint("yellow", "not carried:", process.stderr)} ${printableLine(message)}`;
  });
}

function documentsOf(result: Converted): string[] {
  const comments = ownRemarks(result).map(({ level, message }) => `${level}: ${message}`);
  return result.objects.map((object, index) => toYaml(object, index === 0 ? comments : []));
}

function describeRemark({ level, subject, message, ...place }: Remark): string {
  const label = paint(LEVEL_COLOURS[level], `${level}:`, process.stderr);
  return `${printableLine(describeProblem({ ...place, message: "" }))} ${label} ${printableLine(`${subject}: ${message}`)}`;
}
