import type { Family } from "@hawser/binding";
import type { KubeClient } from "@hawser/kube";
import { ambientSettings } from "../aws/ambient.ts";
import { openCluster } from "../aws/cluster.ts";
import type { AwsOptions, ClusterOptions } from "../aws/options.ts";
import { AwsReader } from "../aws/reader.ts";
import { DEFAULT_PARTITION_REGION, isRegionless } from "../aws/regionless.ts";
import { chooseKinds, familyNames, loadFamily } from "../catalogue.ts";
import type { OutputFormat } from "../output/options.ts";
import { counted, printJson, printLines, warn } from "../output/print.ts";
import { withProgress } from "../output/progress.ts";
import { Census } from "./census.ts";
import { namedBy, regionsOf } from "./regions.ts";
import { renderFindings } from "./render.ts";
import { findOrphans, type Report, type Search } from "./search.ts";
import { TaggedObjects } from "./tagged-objects.ts";

export interface OrphansOptions extends AwsOptions, ClusterOptions {
  region?: string[];
  kind?: string[];
  detailedExitcode?: true;
  output: OutputFormat;
}

type Scope = Pick<Search, "family" | "kinds" | "census">;

/** `hawser orphans`. What could be checked is printed even if some of it could not, and the command then fails. */
export async function runOrphans(names: readonly string[], options: OrphansOptions): Promise<void> {
  const families = await Promise.all([...new Set(names.length > 0 ? names : familyNames)].map(loadFamily));
  const cluster = openCluster(options);
  let report: Report & { regions: string[] };
  try {
    const scopes = await scopesOf(cluster, families, options.kind);
    report = await AwsReader.use(await ambientSettings(options), [], (aws) =>
      searchAll(aws, cluster, scopes, options.region),
    );
  } finally {
    await cluster.close();
  }

  if (options.output === "json") printJson(report);
  else printLines(renderFindings(report));
  const byReason = new Map<string, string[]>();
  for (const { family, kind, region, message } of report.unchecked) {
    const reason = `${region === undefined ? "" : ` in ${region}`}: ${message}`;
    byReason.set(reason, [...(byReason.get(reason) ?? []), `${family} ${kind}`]);
  }
  for (const [reason, kinds] of byReason) warn(`cannot check ${kinds.join(", ")}${reason}`);
  const missed = new Set(report.unchecked.map(({ family, kind }) => `${family} ${kind}`));
  if (missed.size > 0) throw new Error(`the list is incomplete: ${counted(missed.size, "kind")} could not be checked`);
  if (options.detailedExitcode && report.orphans.length > 0) process.exitCode = 2;
}

async function scopesOf(cluster: KubeClient, families: Family[], kindNames: string[] | undefined): Promise<Scope[]> {
  // A setting is always there, so it is never left behind.
  const chosen = chooseKinds(
    families.flatMap(({ kinds }) => kinds),
    kindNames,
  ).filter(({ table }) => table.recovery !== "setting");
  // An unreachable cluster is one error, and not one for each kind.
  await cluster.servedResources("", "v1");
  const scopes: Scope[] = [];
  for (const family of families) {
    const wanted = chosen.filter((bound) => family.kinds.includes(bound));
    if (wanted.length === 0) continue;
    const census = await Census.take(cluster, family);
    const unserved = wanted.map(({ table }) => table.kind).filter((kind) => census.unserved.has(kind));
    const what = unserved.length === wanted.length && !kindNames ? "its kinds" : unserved.join(", ");
    if (unserved.length > 0) warn(`skipped in ${family.name}: the cluster has no CRD for ${what}`);
    const kinds = wanted.filter(({ table }) => !census.unserved.has(table.kind));
    if (kinds.length > 0) scopes.push({ family, kinds, census });
  }
  if (scopes.length === 0) throw new Error("nothing to check: the cluster serves none of these kinds");
  return scopes;
}

async function searchAll(
  aws: AwsReader,
  cluster: KubeClient,
  scopes: Scope[],
  asked: string[] | undefined,
): Promise<Report & { regions: string[] }> {
  const members = asked ? [] : scopes.flatMap(({ census }) => census.members);
  const { required, tentative, misspelt } = regionsOf(members, aws.defaultRegion);
  for (const [text, objects] of misspelt) {
    warn(`skipped ${JSON.stringify(text)}, ${namedBy(objects)}: it is not a known AWS region`);
  }
  const isRegional = ({ kinds }: Scope): boolean => !kinds.every(isRegionless);
  const regions = scopes.some(isRegional) ? [...new Set(asked ?? [...required, ...tentative.keys()])].sort() : [];
  if (regions.length === 0 && scopes.some(isRegional)) throw new Error("no region: give --region, or set AWS_REGION");
  const partitionRegion = asked?.[0] ?? required[0] ?? DEFAULT_PARTITION_REGION;
  await aws.checkAccess(
    scopes.flatMap((scope) =>
      (isRegional(scope) ? regions : [partitionRegion]).map((region) => ({ family: scope.family, region })),
    ),
  );
  const tagged = new TaggedObjects(cluster);
  const reports = await withProgress((update) => {
    let read = 0;
    const onRead = (count: number): void => update(`Looking for orphans: ${(read += count)} resources read`);
    return Promise.all(
      scopes.map((scope) => findOrphans({ ...scope, aws, cluster, tagged, regions, partitionRegion, onRead })),
    );
  });
  const unchecked = reports.flatMap((report) => report.unchecked);
  const skipped = new Set<string | undefined>();
  for (const [region, objects] of tentative) {
    const failure = unchecked.find((each) => each.region === region);
    if (!failure) continue;
    warn(`skipped ${region}, ${namedBy(objects)}, where no object has a resource: ${failure.message}`);
    skipped.add(region);
  }
  // With nothing else to show, a failure is the result.
  if (skipped.size === regions.length) skipped.clear();
  return {
    regions: regions.filter((region) => !skipped.has(region)),
    orphans: reports.flatMap(({ orphans }) => orphans),
    undecided: reports.flatMap(({ undecided }) => undecided),
    unchecked: unchecked.filter(({ region }) => !skipped.has(region)),
  };
}
