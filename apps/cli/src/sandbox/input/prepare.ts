/** Turns the user's files into what the sandbox will apply, before any server starts. */
import { type Crd, FAMILIES, type Family, familyOfGroup, splitApiVersion } from "@hawser/catalog";
import type { AnyObject } from "@hawser/kube";
import { asFields, type ObjectType, valueAt } from "@hawser/runtime";
import { findKind } from "../../catalogue.ts";
import { nameOf } from "../../manifests/files.ts";
import { lookUpKind, type CrdSource } from "../../manifests/kinds.ts";
import { ManifestError, type Manifest, type Problem } from "../../manifests/manifest.ts";
import { nothingIn, type Reading } from "../../manifests/read.ts";
import { counted } from "../../output/print.ts";
import { standInCrd, USUAL_VERSIONS } from "../stand-ins/kinds.ts";
import { OWNER_TYPE, OWNER_VERSION, ownerFinder } from "../stand-ins/owners.ts";
import { asPaused, type Sketch, sketchOf } from "../stand-ins/served.ts";
import { answered, regionOf, TARGET_TYPES, typeOf } from "../stand-ins/targets.ts";
import { assignAccounts } from "./accounts.ts";
import { isManaged, namespaceOf, type Entry } from "./entry.ts";
import { asLeftOut, checkEntries, isHarmless, isStandIn, withSentence, type Fault } from "./faults.ts";
import { needsOf, type Need } from "./needs.ts";
import { forgetOldIds } from "./old-ids.ts";
import { roleOf } from "./sort.ts";
import { describeLeftOut, tally } from "./summary.ts";
import { supply, type Gap } from "./supply.ts";

export interface Prepared {
  entries: Entry[];
  /** The providers that the entries need. */
  families: Family[];
  /** For the stand-ins. */
  crds: Crd[];
  /** What is stood in for and left out. */
  summary: string[];
  warnings: Problem[];
}

export interface PrepareOptions {
  source: CrdSource;
  /** What the input lacks is an error. */
  strict?: boolean;
}

const REMEDIES = { madeUp: "The sandbox makes it up", blocked: "The object cannot turn Ready" };

/** Throws a `ManifestError` with every fault in a managed resource, or in what one reads. */
export async function prepare(paths: readonly string[], reading: Reading, options: PrepareOptions): Promise<Prepared> {
  const { source, strict = false } = options;
  const { entries: given, leftOut } = sortInput(reading.manifests, source);
  const sketches = standInForSketches(given, source, strict);
  const { unique, faults } = checkEntries(given, source);
  const faulty = new Set(faults.map(({ entry }) => entry));
  const entries = unique.filter((entry) => !faulty.has(entry));
  const needs = await needsOfAll(entries.filter(isManaged));
  const { madeUp, gaps, replaced } = supply(needs, unique, leftOut);

  const harmless = strict ? [] : faults.filter(isHarmless);
  const errors = [
    ...reading.problems,
    ...faults.filter((fault) => strict || !isHarmless(fault)).map(({ problem }) => problem),
    ...(strict ? [...gaps, ...sketches.filter(({ isFault }) => isFault)].map(({ problem }) => problem) : []),
  ];
  if (errors.length > 0) throw new ManifestError(errors);
  // With nothing that could refer to them, they are what the user wants to try.
  if (sketches.length > 0 && !entries.some(isManaged) && sketches.some(({ isFault }) => isFault)) {
    throw new ManifestError(sketches.map(({ problem }) => problem));
  }
  refuseIfPointless(paths, entries, leftOut, harmless);

  await forgetOldIds(entries.filter(isManaged), needs);
  assignAccounts(entries);
  const all = [...entries, ...madeUp];
  const nearby = entries.filter(isManaged).flatMap(({ object }) => regionOf(object) ?? [])[0];
  for (const entry of all.filter(isStandIn)) {
    const metadata = { ...entry.object.metadata, namespace: namespaceOf(entry) };
    entry.object = answered({ ...entry.object, metadata }, nearby);
    if (entry.standsIn) entry.object = await asPaused(entry.object, nearby);
  }
  for (const { object } of madeUp.filter((entry) => !isStandIn(entry))) await fitRegion(object, nearby);
  const crds = crdsFor(all, needs);
  const summary = summarise(entries, leftOut, replaced);
  if (given.length > unique.length)
    summary.push(`Left out ${counted(given.length - unique.length, "repeat")} of an object`);
  const warnings = [
    ...harmless.map(({ problem }) => asLeftOut(problem)),
    ...sketches.map(({ problem }) => withSentence(problem, "It is only stood in for")),
    ...gaps.map(describeGap),
  ];
  const groups = [
    ...all.map(({ object }) => typeOf(object)),
    ...needs.flatMap(({ type, wants }) => (wants.by === "externalName" ? [] : type)),
  ];
  const families = FAMILIES.filter(
    (name) => name === "config" || groups.some(({ group }) => familyOfGroup(group) === name),
  );
  return { entries: all, families, crds, summary, warnings };
}

function standInForSketches(entries: readonly Entry[], source: CrdSource, strict: boolean): Sketch[] {
  return entries.flatMap((entry) => {
    const sketch = sketchOf(entry, entries, source, strict);
    if (sketch) Object.assign(entry, { standsIn: true, crd: undefined, dispensable: true });
    return sketch ?? [];
  });
}

/** A made-up object has the region of what needs it, and one of the two kinds may have none. */
async function fitRegion(object: AnyObject, nearby = "us-east-1"): Promise<void> {
  const found = await findKind(object);
  if (!found) return;
  const forProvider = asFields(valueAt(object, ["spec", "forProvider"]));
  forProvider.region = found.kind.config.regionless ? undefined : (forProvider.region ?? nearby);
}

function sortInput(manifests: readonly Manifest[], source: CrdSource): { entries: Entry[]; leftOut: Manifest[] } {
  const ownerOf = ownerFinder(manifests.map(({ object }) => object));
  const entries: Entry[] = [];
  const leftOut: Manifest[] = [];
  for (const manifest of manifests) {
    const role = roleOf(manifest, source);
    if (role === "leftOut") {
      leftOut.push(manifest);
      continue;
    }
    const kind = role === "ours" ? lookUpKind(manifest.object, source) : undefined;
    const crd = kind && "schema" in kind ? kind.crd : undefined;
    entries.push({ ...manifest, crd, owner: ownerOf(manifest.object), dispensable: role !== "ours" });
  }
  return { entries, leftOut };
}

async function needsOfAll(managed: readonly Entry[]): Promise<Need[]> {
  const needs: Need[] = [];
  for (const entry of managed) {
    const found = await findKind(entry.object);
    if (found) needs.push(...needsOf(entry, found.kind.table));
  }
  return needs;
}

const describeGap = ({ problem, remedy }: Gap): Problem => (remedy ? withSentence(problem, REMEDIES[remedy]) : problem);

/** Starting would show nothing of what the input is for. */
function refuseIfPointless(
  paths: readonly string[],
  entries: readonly Entry[],
  leftOut: readonly Manifest[],
  faults: readonly Fault[],
): void {
  const composes = leftOut.some(({ object }) => /^Composit(ion|eResourceDefinition)$/.test(object.kind));
  if (entries.some(isManaged) || (entries.length > 0 && !composes && faults.length === 0)) return;
  const problems = composes ? [] : faults.map(({ problem }) => problem);
  if (leftOut.length === 0) throw new ManifestError(problems.length > 0 ? problems : nothingIn(paths));
  const advice = composes
    ? "Crossplane does not run in the sandbox, so render a composite first:\n" +
      "  crossplane render xr.yaml composition.yaml functions.yaml | hawser sandbox -"
    : describeLeftOut(leftOut).join("\n");
  const file = paths.map(nameOf).join(", ");
  throw new ManifestError([...problems, { file, message: `holds no managed resource of Hawser's. ${advice}` }]);
}

function crdsFor(entries: readonly Entry[], needs: readonly Need[]): Crd[] {
  const crds = TARGET_TYPES.flatMap((type) => {
    const isOfType = ({ group, kind }: ObjectType): boolean => group === type.group && kind === type.kind;
    const objects = entries.map(({ object }) => object).filter((object) => isOfType(typeOf(object)));
    if (objects.length === 0 && !needs.some((need) => isOfType(need.type))) return [];
    const versions = objects.map(({ apiVersion }) => splitApiVersion(apiVersion).version);
    return standInCrd(type, [...USUAL_VERSIONS, ...versions.filter((name) => /^v\d+((alpha|beta)\d+)?$/.test(name))]);
  });
  return entries.some(({ owner }) => owner) ? [...crds, standInCrd(OWNER_TYPE, [OWNER_VERSION])] : crds;
}

function summarise(entries: readonly Entry[], leftOut: readonly Manifest[], replaced: Set<Manifest>): string[] {
  const owners = [...new Set(entries.flatMap(({ owner }) => owner ?? []))].map(({ spec }) => spec.standsFor);
  const ownerNames = new Set(owners.map(({ group, kind, name }) => `${group}/${kind}/${name}`));
  const isOwner = ({ object }: Manifest): boolean =>
    ownerNames.has(`${typeOf(object).group}/${object.kind}/${object.metadata.name}`);
  const stoodIn = [
    { types: entries.filter(isStandIn).map(({ object }) => typeOf(object)), how: "with made-up ids" },
    { types: owners, how: "as owners only" },
    { types: [...replaced].map(({ object }) => typeOf(object)), how: "with made-up passwords" },
  ];
  return [
    ...stoodIn.flatMap(({ types, how }) => (types.length > 0 ? `Standing in for ${tally(types)}, ${how}` : [])),
    ...describeLeftOut(leftOut.filter((manifest) => !replaced.has(manifest) && !isOwner(manifest))),
  ];
}
