/** Runs the checks that a provider makes before it calls AWS. */
import { check, parentsOf, planCreate, specOf, type BoundKind } from "@hawser/binding";
import type { AnyObject } from "@hawser/kube";
import {
  ANNOTATIONS,
  asFields,
  asText,
  blocksAt,
  convertObject,
  externalNameOf,
  messageOf,
  pickBy,
  policiesOf,
  readRecord,
  Refusal,
} from "@hawser/runtime";
import type { Desired, Fields, ManagedObject } from "@hawser/runtime";
import type { CataloguedKind } from "../catalogue.ts";
import type { FieldPath } from "../manifests/manifest.ts";
import { holdsPlaceholder, UNSEEN_SECRET } from "../manifests/placeholders.ts";
import { error, type Fault, warning } from "./fault.ts";
import type { KindRules } from "./field-rules.ts";

/** Stands for a value that a reference will give. */
const LATER = "known-later";

/** `faulty` has the fields that are wrong or not filled in yet, which the provider would never see as they are. */
export function checkAsProvider(
  given: AnyObject,
  catalogued: CataloguedKind,
  rules: KindRules,
  faulty: readonly FieldPath[],
): Fault[] {
  const faults: Fault[] = [];
  const attempt = <T>(path: FieldPath, work: () => T): T | undefined => {
    try {
      return work();
    } catch (thrown) {
      faults.push(error(path, messageOf(thrown)));
      return undefined;
    }
  };
  const object = attempt(["spec"], () => asStored(withoutFaulty(given, faulty), catalogued));
  if (!object) return faults;
  attempt(["metadata", "annotations", ANNOTATIONS.record], () => readRecord(object));
  const paused = object.spec.managementPolicies?.length === 0;
  const policies = paused ? undefined : attempt(["spec", "managementPolicies"], () => policiesOf(object.spec, true));
  const configKind = asText(asFields(object.spec.providerConfigRef).kind);
  if (configKind !== undefined && !["ProviderConfig", "ClusterProviderConfig"].includes(configKind)) {
    const message = "spec.providerConfigRef.kind must be ProviderConfig or ClusterProviderConfig";
    faults.push(error(["spec", "providerConfigRef", "kind"], message));
  }

  const { kind } = catalogued;
  const desired = desiredOf(object, kind, rules);
  const placed = (fault: typeof error, messages: string[]): Fault[] =>
    messages.flatMap((message) => {
      const { path, value } = fieldNamedIn(message, desired);
      return fault === error && holdsPlaceholder([message, value]) ? [] : [fault(path, message)];
    });
  const { problems, notices } = check(kind, desired);
  const unset = unsetParents(object, kind, desired);
  faults.push(...placed(error, problems), ...placed(warning, notices), ...unset);

  const sound = faulty.length + problems.length + unset.length === 0;
  if (!sound || !policies?.create || externalNameOf(object) !== undefined) return faults;
  const { refusal, cautions = [] } = tryCreate(object, kind, desired);
  const undeletable = policies.delete ? rules.undeletable?.(specOf(kind.table.rows, desired)) : undefined;
  faults.push(...placed(warning, undeletable === undefined ? cautions : [...cautions, undeletable]));
  const refusals = placed(error, refusal === undefined ? [] : [refusal]);
  // A kind that the user names adopts its namesake, and then nothing is created.
  const softened = ({ path, message }: Fault): Fault => warning(path, `unless the resource exists already, ${message}`);
  return [...faults, ...(kind.table.recovery === "name" ? refusals.map(softened) : refusals)];
}

function withoutFaulty(object: AnyObject, faulty: readonly FieldPath[]): ManagedObject {
  // What is left out is a field of the spec, of one of its sections or of the annotations: two or three steps deep.
  const unsound = new Set(faulty.flatMap((path) => [path.slice(0, 2).join("."), path.slice(0, 3).join(".")]));
  const sound = (fields: unknown, path: string): Fields =>
    pickBy(asFields(fields), (value, key) => value !== null && !unsound.has(`${path}.${key}`));
  const { forProvider, initProvider, ...rest } = asFields(object.spec);
  const spec = {
    ...sound(rest, "spec"),
    forProvider: sound(forProvider, "spec.forProvider"),
    initProvider: sound(initProvider, "spec.initProvider"),
  };
  const annotations = sound(object.metadata.annotations, "metadata.annotations");
  return structuredClone({
    ...object,
    metadata: { ...object.metadata, annotations },
    spec,
    status: {},
  }) as ManagedObject;
}

function asStored(object: ManagedObject, { family, kind: { table }, namespaced }: CataloguedKind): ManagedObject {
  const conversion = namespaced ? undefined : family.conversions.find(({ kind }) => kind === table.kind);
  return conversion ? convertObject(conversion, object, table.versions.cluster) : object;
}

function desiredOf({ spec }: ManagedObject, { table }: BoundKind, { fields }: KindRules): Desired {
  const { forProvider, initProvider = {} } = spec;
  const blocksHolding = (path: string[]): ReturnType<typeof blocksAt> =>
    [forProvider, initProvider].flatMap((section) => blocksAt(section, path.slice(0, -1)));
  // `checkValues` says more of JSON documents than a provider would.
  for (const [key, { document }] of fields) {
    if (document === undefined) continue;
    const path = key.split(".");
    for (const { block } of blocksHolding(path)) Reflect.deleteProperty(block, path.at(-1) ?? "");
  }
  for (const { path, ref, selector, many, from, target } of table.references) {
    const arn = `arn:aws:${target.family}:us-east-1:000000000000:${target.kind.toLowerCase()}:${LATER}`;
    const value = from?.at(-1) === "arn" ? arn : LATER;
    for (const { block } of blocksHolding(path)) {
      if (block[ref] ?? block[selector]) block[path.at(-1) ?? ""] ??= many ? [value] : value;
    }
  }
  const secrets = table.secrets.flatMap(({ path }) =>
    blocksHolding(path)
      .filter(({ block }) => block[`${path.at(-1) ?? ""}SecretRef`])
      .map(({ at }) => [...at, ...path.slice(-1)])
      .map((at) => ({
        id: at.join("."),
        at,
        value: UNSEEN_SECRET,
        fingerprint: "",
        publishAs: [],
        initialOnly: false,
      })),
  );
  return { forProvider, initProvider, secrets };
}

/** The CRD cannot require these, since a reference may fill them. */
function unsetParents(object: ManagedObject, { config, table }: BoundKind, desired: Desired): Fault[] {
  const named = config.externalName.template?.parse(externalNameOf(object) ?? "");
  const spec = { ...desired.initProvider, ...desired.forProvider, ...named };
  return table.references
    .filter(({ path: [name = ""] }) => parentsOf(config).includes(name))
    .filter(({ path: [name = ""] }) => (asText(spec[name]) ?? config.fields?.[name]?.default) === undefined)
    .map(({ path, ref, selector }) =>
      error(["spec", "forProvider", ...path], `spec.forProvider needs ${path.join(".")}, ${ref} or ${selector}`),
    );
}

function tryCreate(
  object: ManagedObject,
  kind: BoundKind,
  desired: Desired,
): { refusal?: string; cautions?: string[] } {
  try {
    // Only sending the request needs the rest of a line to AWS.
    const line = { ...kind, defaultTags: {}, ignoresTag: (_key: string) => false } as Parameters<typeof planCreate>[0];
    return planCreate(line, desired, LATER, { name: object.metadata.name });
  } catch (thrown) {
    if (thrown instanceof Refusal) return { refusal: thrown.message };
    throw thrown;
  }
}

/** A provider's message starts with the field that it is about, if it is about one. */
function fieldNamedIn(message: string, desired: Desired): { path: string[]; value?: unknown } {
  const name = /^\w+/.exec(message)?.[0] ?? "";
  const section = (["forProvider", "initProvider"] as const).find((each) => Object.hasOwn(desired[each], name));
  return section ? { path: ["spec", section, name], value: desired[section][name] } : { path: ["spec", "forProvider"] };
}
