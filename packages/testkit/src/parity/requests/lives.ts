/** Generates the lives to compare: one for each example, each settable leaf and each variant. */
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { externalNameOf, valueAt } from "@hawser/runtime";
import { type Leaf, leaves } from "../../fields/leaves.ts";
import { type Example, exampleOf } from "../../support/examples.ts";
import { examples } from "../../support/every-family.ts";
import { isManaged } from "../case.ts";
import { hasArgument } from "../upstream.ts";
import { withAcceptedValues } from "./accepted.ts";
import { boundKind } from "./driver.ts";
import { type Item, kindOf, type Life, patchBetween, patched, type Spec, type Step } from "./life.ts";
import { type Variant, variants } from "./variants.ts";

const ZEROS: Spec = { string: "", number: 0, boolean: false, map: {} };
const DELETE: Step = { name: "delete" };

const plain = (spec: Spec): Spec => JSON.parse(JSON.stringify(spec));
const specOf = ({ spec }: Spec) => plain({ ...spec.initProvider, ...spec.forProvider });

function lifeOf(
  example: Example,
  name: string,
  more: any[],
  steps: Step[],
  needsWith: Variant["needsWith"] = {},
): Life {
  const items = [...example.needs, ...more].filter(isManaged).map((object): Item => {
    const externalName = externalNameOf(object);
    const spec = patched(specOf(object), needsWith[object.kind] ?? {});
    return { kind: object.kind, name: object.metadata.name, ...(externalName && { externalName }), spec };
  });
  const needs = [...new Map(items.map((item) => [`${item.kind}/${item.name}`, item])).values()];
  const { family, kind } = example.bound.table;
  // Upstream tags whatever can be tagged, so no create goes without.
  const tagged = (spec: Spec) => (example.bound.table.tags ? { tags: { owner: "parity" }, ...spec } : spec);
  const given = steps.map(({ spec, ...step }) => ({
    ...step,
    ...(spec && { spec: tagged(withAcceptedValues(spec)) }),
  }));
  const { subject } = exampleOf(`${family}/${kind}`);
  // A domain name must keep its form.
  const externalName =
    externalNameOf(subject) ?? (subject.metadata.name.includes(".") ? subject.metadata.name : "subject");
  const digest = createHash("sha256")
    .update(JSON.stringify([externalName, needs, given]))
    .digest("hex")
    .slice(0, 6);
  return { family, kind, name, externalName, digest, needs, steps: given };
}

const createEditDelete = (spec: Spec, ...edits: (Spec | undefined)[]): Step[] => [
  { name: "create", spec },
  ...edits.flatMap((edit, index) =>
    edit ? { name: index === 0 ? "edit" : `edit${index + 1}`, spec: (spec = patched(spec, edit)) } : [],
  ),
  DELETE,
];

/** The block that holds the field at `path`, by way of the first item of each list. */
const holderOf = (spec: Spec, path: string[]) =>
  path.slice(0, -1).reduce<Spec | undefined>((block, name) => [block?.[name]].flat()[0], spec);

/** Undefined removes the field. Its reference and its Secret go in either case. */
function withValue({ base }: Leaf, spec: Spec, path: string[], value: unknown): Spec {
  const copy = plain(spec);
  const [holder = {}, name] = [holderOf(copy, path), path.at(-1)!];
  const reference = base.bound.table.references.find((each) => isDeepStrictEqual(each.path, path));
  if (reference) holder[reference.ref] = undefined;
  Object.assign(holder, { [name]: value, [`${name}SecretRef`]: undefined });
  return plain(copy);
}

const hasCreateZero = ({ attribute: { type, many } }: Leaf) => !many && (type === "number" || type === "boolean");

/** Removal comes last, since it is where the two sides most often part. */
function stepsOf(leaf: Leaf, first: Spec, second: Spec): Step[] {
  const { attribute } = leaf;
  const path = attribute.path.split(".");
  const zero = withValue(leaf, second, path, attribute.many ? [] : ZEROS[attribute.type]);
  const set = isDeepStrictEqual(zero, second) || isDeepStrictEqual(second, withValue(leaf, second, path, undefined));
  const last = set ? first : second;
  const top = leaf.base.bound.table.rows.find(({ name }) => name === path[0])!;
  const opensBlock = leaves.find(({ title }) => title.startsWith(`${kindOf(leaf.base.bound.table)} ${top.name}.`));
  const steps = [
    { name: "create", spec: first },
    !leaf.onlyValue && !isDeepStrictEqual(zero, second) && { name: "edit", spec: second },
    !attribute.sensitive && { name: "zero", spec: zero },
    !attribute.sensitive && { name: "set", spec: last },
    !attribute.required && { name: "remove", spec: withValue(leaf, last, path, undefined) },
    opensBlock === leaf && !top.required && { name: "removeBlock", spec: withValue(leaf, last, [top.name], undefined) },
  ];
  return steps.filter((step) => step !== false);
}

function livesOfLeaf(leaf: Leaf): Life[] {
  const { base, needs = [], attribute } = leaf;
  const [first, second] = [plain(leaf.specs.first), plain(leaf.specs.second)];
  if (leaf.role === "steering" || leaf.edit) {
    // Such a field shows only in the requests that something else causes.
    return Object.entries({ first, second }).map(([which, spec]) =>
      lifeOf(base, `${attribute.path} ${which}`, needs, createEditDelete(spec, leaf.edit ?? base.plan.edit)),
    );
  }
  const zero = () => withValue(leaf, first, attribute.path.split("."), ZEROS[attribute.type]);
  return [
    lifeOf(base, attribute.path, needs, stepsOf(leaf, first, second)),
    ...(hasCreateZero(leaf) ? [lifeOf(base, `${attribute.path} zero`, needs, [{ name: "create", spec: zero() }])] : []),
  ];
}

function livesOfVariant(variant: Variant): Life[] {
  const { name, allBut, needsWith } = variant;
  const example = exampleOf(variant.example);
  const spec = patched(specOf(example.subject), variant.with ?? {});
  const own = usable.filter(({ base }) => base.bound === example.bound);
  const onto = (target: Spec, leaf: Leaf, which: "first" | "second") =>
    patched(target, patchBetween(specOf(leaf.base.subject), plain(leaf.specs[which])));
  const life = (suffix: string, some: Leaf[], steps: Step[]) =>
    lifeOf(example, `${name}${suffix}`, some.map(({ needs = [] }) => needs).flat(), steps, needsWith);

  const lives = [life("", [], createEditDelete(spec, ...(variant.edits ?? [])))];
  for (const path of variant.leaves ?? []) {
    const leaf = own.find(({ attribute }) => attribute.path === path);
    if (!leaf) throw new Error(`the variant ${name} names no such field: ${path}`);
    lives.push(life(`: ${path}`, [leaf], stepsOf(leaf, onto(spec, leaf, "first"), onto(spec, leaf, "second"))));
  }
  if (!allBut) return lives;

  const topLevel = own.filter((leaf) => leaf.role === "setting" && !leaf.example && !leaf.attribute.path.includes("."));
  const packed = topLevel.filter(({ attribute }) => !allBut.includes(attribute.path));
  const full = packed.reduce((target, leaf) => onto(target, leaf, "first"), spec);
  const zeroed = topLevel.filter(
    (leaf) => hasCreateZero(leaf) && valueAt(spec, [leaf.attribute.path]) === undefined && !EXCLUSIVE.test(leaf.title),
  );
  const zeros = Object.fromEntries(zeroed.map(({ attribute }) => [attribute.path, ZEROS[attribute.type]]));
  return [
    ...lives,
    life(": all set", packed, [{ name: "create", spec: patched(full, variant.allWith ?? {}) }]),
    life(": all zero", [], [{ name: "create", spec: { ...spec, ...zeros } }]),
  ];
}

/** Terraform takes these beside no password, not even at zero. */
const EXCLUSIVE = /manageMasterUserPassword|WoVersion/;

/** A place cannot change. */
const usable = leaves.filter(
  ({ role, attribute, base }) =>
    role !== "place" && !attribute.specOnly && hasArgument(base.bound.config.terraform, attribute),
);

const all = [
  ...examples.map((example) => {
    const name = ["example", ...example.title.split("/").slice(2)].join(" ");
    return lifeOf(example, name, [], createEditDelete(specOf(example.subject), example.plan.edit));
  }),
  ...usable.flatMap(livesOfLeaf),
  ...variants.flatMap(livesOfVariant),
];

/** AWS refuses this delete, which Terraform then repeats for half an hour. */
const ENDLESS = ["rds/GlobalCluster forceDestroy second"];

export const lives: Life[] = all.filter(
  (life) => boundKind(life.family, life.kind).config.terraform && !ENDLESS.includes(`${kindOf(life)} ${life.name}`),
);
