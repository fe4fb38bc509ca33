/** The search for one family's orphans. */
import { type BoundKind, type Discovered, type Family, type Gap, parentsOf } from "@hawser/binding";
import type { KubeClient } from "@hawser/kube";
import { asText, messageOf, type Place } from "@hawser/runtime";
import { type AwsReader, discoveryOf, type Peers } from "../aws/reader.ts";
import { DEFAULT_PARTITION_REGION, isRegionless } from "../aws/regionless.ts";
import { labelOf } from "../import/names.ts";
import { Census, mayBeAt } from "./census.ts";
import type { TaggedObjects } from "./tagged-objects.ts";
import { managerOf, type Verdict, verdictOf } from "./verdict.ts";

export interface Finding {
  family: string;
  kind: string;
  account: string;
  /** The region and the resource's parents. */
  place: Place;
  id: string;
  externalName: string;
  /** What a person would call it. */
  label: string;
  arn?: string | undefined;
  createdAt?: string | undefined;
  reason: string;
  /** What would break if it were deleted, as far as is known. */
  usedBy?: string | undefined;
}

export interface Unchecked extends Omit<Gap, "region"> {
  family: string;
  region?: string | undefined;
}

export interface Report {
  orphans: Finding[];
  undecided: Finding[];
  unchecked: Unchecked[];
}

export interface Search {
  aws: AwsReader;
  cluster: KubeClient;
  tagged: TaggedObjects;
  family: Family;
  kinds: BoundKind[];
  regions: string[];
  /** Chooses the partition in which the kinds without a region are looked for, once. */
  partitionRegion?: string | undefined;
  census: Census;
  onRead: (count: number) => void;
}

interface Suspect {
  resource: Discovered;
  account: string;
}

export async function findOrphans(search: Search): Promise<Report> {
  const report: Report = { orphans: [], undecided: [], unchecked: [] };
  const family = search.family.name;
  const suspects: Suspect[] = [];
  const regional = search.kinds.filter((bound) => !isRegionless(bound));
  const looks = [
    ...search.regions.map((region) => ({ kinds: regional, region })),
    { kinds: search.kinds.filter(isRegionless), region: undefined },
  ];
  for (const { kinds, region } of looks.filter((look) => look.kinds.length > 0)) {
    try {
      const seen = await suspectsIn({ ...search, kinds }, region ?? search.partitionRegion ?? DEFAULT_PARTITION_REGION);
      suspects.push(...seen.suspects);
      report.unchecked.push(...seen.gaps.map((gap) => ({ family, ...gap, region })));
    } catch (error) {
      report.unchecked.push(
        ...kinds.map(({ table: { kind } }) => ({ family, kind, region, message: messageOf(error) })),
      );
    }
  }

  // An object made while AWS was being read shows only in a later census.
  const census = suspects.length > 0 ? await Census.take(search.cluster, search.family) : search.census;
  const unlisted = new Map([...search.census.unlisted, ...census.unlisted]);
  // Whether a child is under a managed parent cannot be told without the parent's kind.
  const parentKinds = ({ config, table }: BoundKind): string[] =>
    table.references.filter(({ path }) => parentsOf(config).includes(path.join("."))).map(({ target }) => target.kind);
  const needed = new Set(search.kinds.flatMap((bound) => [bound.table.kind, ...parentKinds(bound)]));
  for (const { resource } of suspects) for (const kind of resource.kinds) needed.add(kind);
  for (const [kind, message] of unlisted) if (needed.has(kind)) report.unchecked.push({ family, kind, message });
  const judged = suspects
    .filter(({ resource }) => !resource.kinds.some((kind) => unlisted.has(kind)))
    .map((suspect) => confirm(search, census, suspect));
  for (const outcome of await Promise.all(judged)) if (outcome) report[outcome.list].push(outcome.finding);
  return report;
}

async function suspectsIn(search: Search, region: string): Promise<{ suspects: Suspect[]; gaps: Gap[] }> {
  const { aws, family, kinds, census, onRead } = search;
  const account = await aws.account(family, region);
  const { kinds: rules } = await discoveryOf(family);
  const survey = await aws.survey(family, region, {
    superseded: true,
    onRead,
    // A child without tags matters only under a managed parent, or as the managed parent of others. One that is
    // there with nobody asking for it is no orphan even there, and there may be millions.
    looksUnder: (parent, { table }) =>
      table.tags !== undefined ||
      (!rules[table.kind]?.onRequest &&
        (managerOf(parent, census, account) !== undefined ||
          census.membersOf(table.kind).some((member) => mayBeAt(member, parent.found.place, account)))),
  });
  const resources = (await Promise.all(kinds.map((bound) => survey.resourcesOf(bound)))).flat();
  const suspects = resources.filter((resource) => verdictOf(resource, census, account).is !== "accounted");
  return { suspects: suspects.map((resource) => ({ resource, account })), gaps: survey.gaps };
}

type Outcome = { list: "orphans" | "undecided"; finding: Finding } | undefined;

async function confirm(search: Search, census: Census, suspect: Suspect): Promise<Outcome> {
  const { resource, account } = suspect;
  const { bound, found } = resource;
  try {
    const verdict = await settled(search, verdictOf(resource, census, account));
    if (verdict.is === "accounted") return undefined;
    const peers: Peers = (kind, where) => {
      const objects = census.membersOf(kind).map(({ object }) => object);
      return Promise.resolve(where ? objects.filter((object) => where.index(object) === where.key) : objects);
    };
    const external = await search.aws.external(search.family, bound, found.place.region ?? "", peers);
    // An object deleted meanwhile has taken its resource with it.
    const current = await external.read(found.place, found.id);
    if (!current || current.state === "deleting") return undefined;
    const usedBy = await external.userOf(current, "superseded");
    const finding = { ...findingOf(suspect, verdict.reason), usedBy };
    return { list: verdict.is === "orphan" ? "orphans" : "undecided", finding };
  } catch (error) {
    return { list: "undecided", finding: findingOf(suspect, messageOf(error)) };
  }
}

/** Another provider's object may hold the resource, and a snapshot has the tags of its database. */
async function settled({ tagged }: Search, verdict: Verdict): Promise<Exclude<Verdict, { is: "tagged" }>> {
  if (verdict.is !== "tagged") return verdict;
  const { kind, name } = verdict;
  if (await tagged.has(kind, name)) return { is: "accounted" };
  return { is: "orphan", reason: `tagged for ${kind} ${name}, which is not in the cluster` };
}

function findingOf({ resource, account }: Suspect, reason: string): Finding {
  const { bound, found } = resource;
  const { family, kind } = bound.table;
  const { place, id, externalName, createdAt, atProvider } = found;
  return {
    ...{ family, kind, account, place, id, externalName },
    label: labelOf(resource),
    arn: asText(atProvider[bound.config.arnField ?? "arn"]),
    createdAt: createdAt === undefined ? undefined : new Date(createdAt).toISOString(),
    reason,
  };
}
