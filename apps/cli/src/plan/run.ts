import { ProviderBuilds } from "@hawser/catalog";
import { ambientSettings } from "../aws/ambient.ts";
import { openCluster } from "../aws/cluster.ts";
import type { AwsOptions, ClusterOptions } from "../aws/options.ts";
import { AwsReader } from "../aws/reader.ts";
import { ManifestError } from "../manifests/manifest.ts";
import { nothingIn, readManifests } from "../manifests/read.ts";
import { reportReading } from "../manifests/report.ts";
import { type CheckedManifest, checkManifests } from "../manifests/validate.ts";
import type { OutputFormat } from "../output/options.ts";
import { counted, printJson, printLines, warn } from "../output/print.ts";
import { withProgress } from "../output/progress.ts";
import { printableLine } from "../terminal.ts";
import { type Change, type ChangeOptions, planChange, readChange } from "./change.ts";
import { bytesOf, MAX_BYTES, renderMarkdown } from "./markdown.ts";
import { readNames } from "./named.ts";
import { renderPlan } from "./render.ts";
import type { Plan } from "./result.ts";

export interface PlanOptions extends AwsOptions, ClusterOptions, ChangeOptions {
  cluster?: true;
  delete?: string[];
  prune?: true;
  detailedExitcode?: true;
  defaultTags?: string;
  ignoreTags?: string;
  skipDefaultTags?: true;
  output: OutputFormat | "markdown";
}

const NAMED_TYPES = 3;

/** `hawser plan`. */
export async function runPlan(paths: readonly string[], options: PlanOptions): Promise<void> {
  checkArguments(paths, options);
  const deletes = (options.prune ?? options.delete) !== undefined;
  const manifests = loadAll(paths, { mayBeEmpty: options.prune === true });
  const names = readNames(options.delete ?? []);
  const wantsCluster = deletes || (options.cluster ?? options.kubeconfig ?? options.context) !== undefined;
  const cluster = wantsCluster ? openCluster(options) : undefined;
  let change: Change;
  let plan: Plan;
  try {
    change = await readChange(manifests, names, options, cluster);
    if (!deletes && change.objects.managed.length + change.removals.length === 0) {
      throw new Error("the files hold no managed resource of Hawser's families");
    }
    if (options.prune && manifests.length === 0)
      change.warnings.push("the files hold no object, so all that is selected is pruned");
    change.warnings.push(...gapsIn(change), ...accountsIn(change));
    for (const warning of change.warnings) warn(printableLine(warning));
    plan = await AwsReader.use(await ambientSettings(options), providerArgsOf(options), (aws) =>
      withProgress((update) => planChange(change, aws, update)),
    );
  } finally {
    await cluster?.close();
  }

  print(plan, options.output, { usedCluster: wantsCluster });
  const { summary } = plan;
  const failures = [
    ...(summary.refuse > 0 ? [`${counted(summary.refuse, "object")} would be refused`] : []),
    ...(summary.error > 0 ? [`${counted(summary.error, "object")} could not be planned`] : []),
    ...(deletes && change.forbidden.length > 0 ? ["the list of deletions may be incomplete"] : []),
  ];
  if (failures.length > 0) throw new Error(failures.join(", and "));
  if (options.detailedExitcode && summary.none < plan.objects.length) process.exitCode = 2;
}

function checkArguments(paths: readonly string[], { prune, selector, argocdApp, delete: named }: PlanOptions): void {
  const selects = (selector ?? argocdApp) !== undefined;
  if (prune && !selects) throw new Error("--prune needs --selector or --argocd-app");
  if (!prune && selects) throw new Error("--selector and --argocd-app say what to prune, so they need --prune");
  if (paths.length === 0 && !prune && !named) throw new Error("missing required argument 'paths'");
  if (paths.includes("-") && named?.includes("-"))
    throw new Error("standard input can be applied or deleted, not both");
}

function print(plan: Plan, output: PlanOptions["output"], context: { usedCluster: boolean }): void {
  if (output === "json") {
    printJson(plan);
    return;
  }
  const lines = (output === "markdown" ? renderMarkdown : renderPlan)(plan, context);
  printLines(lines);
  if (output === "markdown" && bytesOf(lines) > MAX_BYTES) {
    warn("the deletions alone are more than a GitHub comment holds, and none was left out");
  }
}

/** Other providers' objects are not planned, but are kept, since references may point at them. */
function loadAll(paths: readonly string[], { mayBeEmpty }: { mayBeEmpty: boolean }): CheckedManifest[] {
  const { manifests, problems: unread, ...notes } = readManifests(paths);
  reportReading(notes);
  const { checked, problems, foreign } = checkManifests(manifests, new ProviderBuilds());
  if (unread.length + problems.length > 0) throw new ManifestError([...unread, ...problems]);
  if (manifests.length === 0 && paths.length > 0 && !mayBeEmpty) throw new ManifestError(nothingIn(paths));
  const known = new Set(checked.map(({ object }) => object));
  const others = manifests.filter(({ object }) => !known.has(object));
  const kinds = [...new Set(others.map(({ object }) => object.kind))].join(", ");
  if (foreign.length > 0) warn(`not planned: ${counted(foreign.length, "object")} of other API groups (${kinds})`);
  return [...checked, ...others];
}

function providerArgsOf({ defaultTags = "", ignoreTags = "", skipDefaultTags }: PlanOptions): string[] {
  return [
    `--default-tags=${defaultTags}`,
    `--ignore-tags=${ignoreTags}`,
    `--skip-default-tags=${skipDefaultTags ?? false}`,
  ];
}

function gapsIn({ forbidden }: Change): string[] {
  if (forbidden.length === 0) return [];
  const rest = forbidden.length > NAMED_TYPES ? ` and ${counted(forbidden.length - NAMED_TYPES, "more type")}` : "";
  const types = forbidden.slice(0, NAMED_TYPES).join(", ") + rest;
  return [`you may not read ${types}, so deletions may be missing; --within limits the search to some namespaces`];
}

function accountsIn({ objects, removals }: Change): string[] {
  const names = new Set(
    [...objects.managed, ...removals].map(({ object }) => object.spec.providerConfigRef?.name ?? "default"),
  );
  if (names.size <= 1) return [];
  return [
    `the objects name different ProviderConfigs (${[...names].join(", ")}), but all are read with your credentials`,
  ];
}
