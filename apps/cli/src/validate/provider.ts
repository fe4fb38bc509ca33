/** Runs the checks that a provider makes before it calls AWS. */
import { check, parentsOf, planCreate, type BoundKind } from "@hawser/binding";
import {
  ANNOTATIONS,
  asFields,
  asText,
  blocksAt,
  convertObject,
  externalNameOf,
  messageOf,
  parseDuration,
  pickBy,
  policiesOf,
  readRecord,
  Refusal,
} from "@hawser/runtime";
import type { Desired, Fields, ManagedObject } from "@hawser/runtime";
import type { AnyObject } from "@hawser/sandbox";
import type { CataloguedKind } from "../catalogue.ts";
import type { FieldPath } from "../manifests/manifest.ts";
import type { Mismatch } from "../manifests/schema-check.ts";

interface Verdict {
  errors: Mismatch[];
  warnings: Mismatch[];
}

/** Stands for a value that a reference or a Secret will give. */
const LATER = "known-later";

/** `faulty` names the fields that are already known to be wrong, which the provider would never see. */
export function checkAsProvider(given: AnyObject, catalogued: CataloguedKind, faulty: readonly string[]): Verdict {
  const verdict: Verdict = { errors: [...badTimeouts(given)], warnings: [] };
  const attempt = <T>(path: FieldPath, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      verdict.errors.push({ path, message: messageOf(error) });
      return undefined;
    }
  };
  const object = attempt(["spec"], () => asStored(withoutFaulty(given, faulty), catalogued));
  if (!object) return verdict;
  attempt(["metadata", "annotations", ANNOTATIONS.record], () => readRecord(object));
  const paused = object.spec.managementPolicies?.length === 0;
  const policies = paused ? undefined : attempt(["spec", "managementPolicies"], () => policiesOf(object.spec, true));
  const configKind = asText(asFields(object.spec.providerConfigRef).kind);
  if (configKind !== undefined && !["ProviderConfig", "ClusterProviderConfig"].includes(configKind)) {
    const message = "spec.providerConfigRef.kind must be ProviderConfig or ClusterProviderConfig";
    verdict.errors.push({ path: ["spec", "providerConfigRef", "kind"], message });
  }

  const { kind } = catalogued;
  const desired = desiredOf(object, kind);
  const place = (message: string): Mismatch => ({ path: fieldNamedIn(message, desired), message });
  const { problems, notices } = check(kind, desired);
  verdict.errors.push(...problems.map(place));
  verdict.warnings.push(...notices.map(place));
  const unset = unsetParents(object, kind, desired);
  verdict.errors.push(...unset);

  const sound = faulty.length + problems.length + unset.length === 0;
  if (!sound || !policies?.create || externalNameOf(object) !== undefined) return verdict;
  const { refusal, cautions = [] } = tryCreate(object, kind, desired);
  verdict.warnings.push(...cautions.map(place));
  if (refusal === undefined) return verdict;
  // A kind that the user names adopts its namesake, and then nothing is created.
  if (kind.table.recovery !== "name") verdict.errors.push(place(refusal));
  else verdict.warnings.push({ ...place(refusal), message: `unless the resource exists already, ${refusal}` });
  return verdict;
}

function withoutFaulty(object: AnyObject, faulty: readonly string[]): ManagedObject {
  const isSound = (field: string): boolean =>
    !faulty.some((each) => each === field || each.startsWith(`${field}.`) || each.startsWith(`${field}[`));
  const sound = (fields: unknown, path: string): Fields =>
    pickBy(asFields(fields), (value, key) => value !== null && isSound(`${path}.${key}`));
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

function desiredOf({ spec: { forProvider, initProvider = {} } }: ManagedObject, { table }: BoundKind): Desired {
  const blocksHolding = (path: string[]): ReturnType<typeof blocksAt> =>
    [forProvider, initProvider].flatMap((section) => blocksAt(section, path.slice(0, -1)));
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
      .map((at) => ({ id: at.join("."), at, value: LATER, fingerprint: "", publishAs: [], initialOnly: false })),
  );
  return { forProvider, initProvider, secrets };
}

/** The CRD cannot require these, since a reference may fill them. */
function unsetParents(object: ManagedObject, { config, table }: BoundKind, desired: Desired): Mismatch[] {
  const named = config.externalName.template?.parse(externalNameOf(object) ?? "");
  const spec = { ...desired.initProvider, ...desired.forProvider, ...named };
  return table.references
    .filter(({ path: [name = ""] }) => parentsOf(config).includes(name))
    .filter(({ path: [name = ""] }) => (asText(spec[name]) ?? config.fields?.[name]?.default) === undefined)
    .map(({ path, ref, selector }) => ({
      path: ["spec", "forProvider", ...path],
      message: `spec.forProvider needs ${path.join(".")}, ${ref} or ${selector}`,
    }));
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
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

function* badTimeouts({ metadata }: AnyObject): Generator<Mismatch> {
  for (const [name, value] of Object.entries(asFields(metadata.annotations))) {
    if (!/^hawser\.dev\/(create|update|delete)-timeout$/.test(name) || (parseDuration(String(value)) ?? 0) > 0)
      continue;
    const message = `annotation ${name} must be a positive Go duration, such as 90s, 45m or 1h30m`;
    yield { path: ["metadata", "annotations", name], message };
  }
}

/** A provider's message starts with the field that it is about, if it is about one. */
function fieldNamedIn(message: string, desired: Desired): string[] {
  const name = /^\w+/.exec(message)?.[0] ?? "";
  const section = (["forProvider", "initProvider"] as const).find((each) => Object.hasOwn(desired[each], name));
  return section ? ["spec", section, name] : ["spec", "forProvider"];
}
