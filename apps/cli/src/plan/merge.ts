/** What applying a manifest over a stored object would leave, worked out here so that the cluster is only read. */
import type { KubeObject } from "@hawser/kube";
import { asFields, asList, type Fields, isFields } from "@hawser/runtime";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Keeps what the provider wrote, such as the record and resolved references, and drops what the manifest dropped. */
export function applyOver<T extends KubeObject>(stored: T | undefined, manifest: T): T {
  const { status: _neverApplied, ...next } = asFields(manifest);
  if (!stored) return merged({}, {}, next, () => false) as unknown as T;
  const last = lastApplied(stored);
  const applied = last
    ? merged(asFields(stored), last, next, (key) => key === "annotations")
    : merged(asFields(stored), ownedByApplies(stored), next, () => true);
  return applied as unknown as T;
}

/** Whether a map that the manifest has dropped keeps the keys that others put in it. */
type Sparing = (key: string) => boolean;

function merged(stored: Fields, previous: Fields, next: Fields, sparing: Sparing): Fields {
  const entries = [...new Set([...Object.keys(next), ...Object.keys(stored)])].flatMap((key): [string, unknown][] => {
    const [old, wanted] = [stored, next].map((side) => (Object.hasOwn(side, key) ? side[key] : undefined));
    if (isFields(wanted)) return [[key, merged(asFields(old), asFields(previous[key]), wanted, sparing)]];
    if (wanted !== undefined) return wanted === null ? [] : [[key, wanted]];
    if (!Object.hasOwn(previous, key)) return [[key, old]];
    const rest = isFields(old) && sparing(key) ? merged(old, asFields(previous[key]), {}, sparing) : {};
    return Object.keys(rest).length > 0 ? [[key, rest]] : [];
  });
  return Object.fromEntries(entries);
}

/** What a client-side `kubectl apply` last sent. */
function lastApplied({ metadata }: KubeObject): Fields | undefined {
  try {
    return asFields(JSON.parse(metadata.annotations?.[LAST_APPLIED] ?? ""));
  } catch {
    return undefined;
  }
}

/** The fields that server-side applies have set. */
function ownedByApplies({ metadata }: KubeObject): Fields {
  return asList(metadata.managedFields)
    .map(asFields)
    .filter(({ operation, subresource }) => operation === "Apply" && subresource === undefined)
    .reduce<Fields>((all, { fieldsV1 }) => merged(all, {}, namesIn(fieldsV1), () => true), {});
}

function namesIn(owned: unknown): Fields {
  const named = Object.entries(asFields(owned)).filter(([key]) => key.startsWith("f:"));
  return Object.fromEntries(named.map(([key, inner]) => [key.slice(2), namesIn(inner)]));
}
