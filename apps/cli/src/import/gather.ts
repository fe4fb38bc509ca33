/** Which resources an import takes. */
import type { BoundKind, Discovered, Family, Gap } from "@hawser/binding";
import { asText, valueAt } from "@hawser/runtime";
import { type AwsReader, discoveryOf } from "../aws/reader.ts";
import { chooseKinds } from "../catalogue.ts";
import { objectNames } from "./names.ts";
import { Targets } from "./targets.ts";

export interface TagFilter {
  key: string;
  /** Any value will do, by default. */
  value: string | undefined;
}

export interface Selection {
  region: string;
  kind?: string[];
  tag?: TagFilter[];
  namePrefix?: string;
}

export interface Gathered {
  resources: Discovered[];
  names: Map<Discovered, string>;
  gaps: Gap[];
}

export async function gather(
  aws: AwsReader,
  family: Family,
  { region, kind, tag = [], namePrefix }: Selection,
  onRead?: (count: number) => void,
): Promise<Gathered> {
  const { kinds: rules } = await discoveryOf(family);
  const kinds = chooseKinds(family.kinds, kind).filter(({ table }) => kind ?? !rules[table.kind]?.onRequest);
  await aws.account(family, region);
  const survey = await aws.survey(family, region, { onRead });
  const all = (await Promise.all(targetsFirst(family, kinds).map((bound) => survey.resourcesOf(bound)))).flat();
  // Named before the tags are looked at, so that two imports by different tags never use one name twice.
  const names = objectNames(all, namePrefix);
  const resources = withTags(all, tag);
  await Promise.all(resources.map((resource) => survey.complete(resource)));
  return { resources, names, gaps: survey.gaps };
}

/** The kinds, each after those that it refers to. */
function targetsFirst(family: Family, kinds: BoundKind[]): BoundKind[] {
  const seen = new Set<BoundKind>();
  const withTargets = (bound: BoundKind): BoundKind[] => {
    if (seen.has(bound)) return [];
    seen.add(bound);
    const isTarget = ({ table }: BoundKind): boolean =>
      bound.table.references.some(({ target }) => target.family === family.name && target.kind === table.kind);
    return [...kinds.filter(isTarget).flatMap(withTargets), bound];
  };
  return kinds.flatMap(withTargets);
}

export function withTags(all: readonly Discovered[], wanted: readonly TagFilter[]): Discovered[] {
  const targets = new Targets(all);
  const hasOwn = ({ found: { tags } }: Discovered): boolean =>
    wanted.every(({ key, value }) => Object.hasOwn(tags, key) && (value ?? tags[key]) === tags[key]);
  const referredBy = ({ bound, found }: Discovered): Discovered[] =>
    bound.table.references.flatMap((reference) =>
      [valueAt(found.atProvider, reference.path) ?? []]
        .flat()
        .flatMap((value) => targets.giving(reference, asText(value) ?? "")),
    );
  // One that cannot have tags goes by its parent's, or else by those of what it names, as an alias does its key.
  function matches(resource: Discovered): boolean {
    if (resource.bound.table.tags) return hasOwn(resource);
    return resource.parent ? matches(resource.parent) : hasOwn(resource) || referredBy(resource).some(hasOwn);
  }
  return all.filter(matches);
}
