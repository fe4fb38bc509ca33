/** What the cluster's CRDs have that Hawser's lack. Crossplane replaces them, and the API server then drops the rest. */
import { isDeepStrictEqual } from "node:util";
import { type Crd, ProviderBuilds, type Schema, splitApiVersion } from "@hawser/catalog";
import { annotation, type ManagedObject } from "@hawser/runtime";
import { counted } from "../../output/print.ts";
import { type Context, fact, kubectl, type Probe, target } from "../check.ts";
import { about, type Mention, mention } from "../findings.ts";
import { coreOf } from "../installation.ts";
import { inventoryOf, type StoredKind, unreadKinds } from "../inventory.ts";
import { appliersOf, describeGap, fallsIn, type Gap, gapsBetween, isLateInitialised } from "../schema-gaps.ts";
import { versionOf } from "./crossplane.ts";

interface Pair extends StoredKind {
  ours: Crd | undefined;
}

const WAIT = "Or wait for a release of Hawser that has them.";

const pairsOf = fact(async (context): Promise<Pair[]> => {
  const { kinds } = await inventoryOf(context);
  const built = new ProviderBuilds().crds(context.family.name);
  return kinds.map((kind) => ({
    ...kind,
    ours: built.find(({ metadata }) => metadata.name === kind.crd.metadata.name),
  }));
});

const schemaOf = (crd: Crd | undefined, version: string): Schema | undefined =>
  crd?.spec.versions.find(({ name }) => name === version)?.schema.openAPIV3Schema;

const kinds: Probe = async (context) => {
  const lacking = (await pairsOf(context)).filter(({ ours }) => !ours);
  const unused = lacking.filter(({ objects }) => objects.length === 0).map(({ crd }) => mention(crd));
  const stranded = lacking.flatMap(({ objects }) => objects.map((object) => mention(object)));
  return [
    ...about(stranded, {
      severity: "blocker",
      message: "Hawser lacks the kinds of these objects, so nothing would look after them.",
      fix: `Set their managementPolicies to [Observe] and delete them, which leaves their resources. ${WAIT}`,
    }),
    ...about(unused, {
      severity: "warning",
      message: "Hawser lacks these kinds. No object has them now, and a later one would never be served.",
      fix: "Make sure that no manifest or Composition makes one.",
    }),
  ];
};

const versions: Probe = async (context) => {
  const [stored, served, applied]: [Mention[], Mention[], Mention[]] = [[], [], []];
  for (const { crd, ours, objects } of await pairsOf(context)) {
    if (!ours) continue;
    const lacking = crd.spec.versions.filter(({ name }) => !schemaOf(ours, name));
    const inStorage = lacking.filter(({ name }) => crd.status?.storedVersions?.includes(name));
    const onlyServed = lacking.filter((version) => version.served && !inStorage.includes(version));
    const listed = (these: typeof lacking): string => these.map(({ name }) => name).join(", ");
    if (inStorage.length > 0)
      stored.push(mention(crd, `${listed(inStorage)}, with ${counted(objects.length, "object")}`));
    if (onlyServed.length > 0) served.push(mention(crd, listed(onlyServed)));
    for (const object of onlyServed.length > 0 ? objects : []) {
      const { manager = "", apiVersion } =
        appliersOf(object).find((entry) =>
          onlyServed.some(({ name }) => name === splitApiVersion(entry.apiVersion ?? "").version),
        ) ?? {};
      if (apiVersion !== undefined) applied.push(mention(object, `${manager} applies it as ${apiVersion}`));
    }
  }
  return [
    ...about(stored, {
      severity: "blocker",
      message:
        "These CRDs store versions that Hawser lacks. The API server would refuse Hawser's, with upstream already stopped.",
      fix: "Wait for a release of Hawser that has them. A version that is no longer the storage version can be migrated away, and then taken out of status.storedVersions.",
    }),
    ...about(applied, {
      severity: "blocker",
      message: "These objects are applied in versions that Hawser lacks, so the next apply would fail.",
      fix: `Apply their manifests and Compositions in an older version. ${WAIT}`,
    }),
    ...about(served, {
      severity: "warning",
      message: "These CRDs serve versions that Hawser lacks.",
      fix: "Make sure that no manifest or Composition names one.",
    }),
  ];
};

/** Where upjet keeps, as JSON by path, the fields that the stored version has no place for. */
const KEPT_ASIDE = "internal.upjet.crossplane.io/field-conversions";

const keptAside = (object: ManagedObject): string[] =>
  [...(annotation(object, KEPT_ASIDE) ?? "").matchAll(/"(spec\.[\w.[\]*]+)"\s*:/g)].flatMap(([, path]) => path ?? []);

function gapsOf({ crd, ours }: Pair, version: string): Gap[] {
  const [theirs, own] = [schemaOf(crd, version), schemaOf(ours, version)];
  return theirs && own ? gapsBetween(theirs, own).filter(({ path }) => path[0] !== "metadata") : [];
}

const fields: Probe = async (context) => {
  const [asked, copied, shown, unused]: [Mention[], Mention[], Mention[], Mention[]] = [[], [], [], []];
  for (const pair of await pairsOf(context)) {
    const gaps = gapsOf(pair, pair.resource.version);
    const used = new Set<string>();
    for (const object of pair.objects) {
      const lost = gaps.filter((gap) => fallsIn(object, gap));
      for (const gap of lost) used.add(describeGap(gap));
      const inSpec = lost.filter(({ path }) => path[0] === "spec");
      const late = inSpec.filter((gap) => isLateInitialised(object, gap));
      const set = [...inSpec.filter((gap) => !late.includes(gap)).map(describeGap), ...keptAside(object)];
      const inStatus = lost.filter((gap) => !inSpec.includes(gap));
      if (set.length > 0) asked.push(mention(object, set.join(", "), editLine(context, object)));
      if (late.length > 0) copied.push(mention(object, late.map(describeGap).join(", ")));
      if (inStatus.length > 0) shown.push(mention(object, inStatus.map(describeGap).join(", ")));
    }
    const everywhere = pair.crd.spec.versions.flatMap(({ name, served }) => (served ? gapsOf(pair, name) : []));
    const spare = new Set(everywhere.map(describeGap).filter((gap) => gap.startsWith("spec.") && !used.has(gap)));
    if (spare.size > 0) unused.push(mention(pair.crd, [...spare].join(", ")));
  }
  return [
    ...about(asked, {
      severity: "blocker",
      message: "These objects set fields or values that Hawser's CRDs lack, and would lose them.",
      fix: `Take them out of the manifests and Compositions, minding that upstream may then reset the setting in AWS. ${WAIT}`,
    }),
    ...about(copied, {
      severity: "warning",
      message: "These objects would lose fields that upstream copied from AWS. The settings stay as they are there.",
      fix: "Nothing is needed, unless you mean to manage those settings.",
    }),
    ...about(shown, {
      severity: "warning",
      message: "These objects would lose fields of their status.",
      fix: "Make sure that no Composition or other tool reads them.",
    }),
    ...about(unused, {
      severity: "warning",
      message: "These CRDs have fields that Hawser's lack. No object sets them.",
      fix: "Make sure that no manifest or Composition is about to.",
    }),
  ];
};

const editLine = (context: Context, object: ManagedObject): string => kubectl(context, "edit", ...target(object));

const names: Probe = async (context) => {
  // The API server fills in these two where a CRD leaves them out.
  const complete = ({ spec: { names: given } }: Crd): object => ({
    singular: given.kind.toLowerCase(),
    listKind: `${given.kind}List`,
    ...given,
  });
  const changed = (await pairsOf(context)).filter(
    ({ crd, ours }) => ours && !isDeepStrictEqual(complete(crd), complete(ours)),
  );
  if (changed.length === 0 || versionOf(await coreOf(context))[0] < 2) return [];
  return about(
    changed.map(({ crd }) => mention(crd)),
    {
      severity: "blocker",
      message:
        "These kinds have other short names or categories than Hawser's. Crossplane 2 would refuse the change, with upstream already stopped.",
      fix: "Wait for a release of Hawser that has the same names.",
    },
  );
};

const conversions: Probe = async (context) =>
  about((await inventoryOf(context)).misfits, {
    severity: "blocker",
    message: "Hawser could not convert these objects to its storage version, so no list of their kinds would work.",
    fix: "Mend what each says.",
  });

export const crds = [kinds, versions, conversions, fields, names, unreadKinds];
