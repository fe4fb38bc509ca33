/** What applying a manifest over a stored object would leave, worked out here so that the cluster is only read. */
import type { KubeObject } from "@hawser/kube";
import { asFields, asList, type Fields, isFields } from "@hawser/runtime";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Keeps what the provider wrote, such as the record and resolved references, and drops what the manifest dropped. */
export function applyOver<T extends KubeObject>(stored: T | undefined, manifest: T): T {
  const { status: _neverApplied, ...next } = asFields(manifest);
  if (!stored) return merged({}, {}, next) as unknown as T;
  return { ...merged(asFields(stored), lastApplied(stored), next), status: asFields(stored).status } as unknown as T;
}

function merged(stored: Fields, previous: Fields, next: Fields): Fields {
  const entries = [...new Set([...Object.keys(next), ...Object.keys(stored)])].flatMap((key): [string, unknown][] => {
    const [old, wanted] = [stored, next].map((side) => (Object.hasOwn(side, key) ? side[key] : undefined));
    if (isFields(wanted)) return [[key, merged(asFields(old), asFields(previous[key]), wanted)]];
    if (wanted !== undefined) return wanted === null ? [] : [[key, wanted]];
    if (!Object.hasOwn(previous, key)) return [[key, old]];
    // Without its annotations a manifest still leaves the provider's.
    return key === "annotations" ? [[key, merged(asFields(old), asFields(previous[key]), {})]] : [];
  });
  return Object.fromEntries(entries);
}

/** The fields of the last apply: by kubectl's annotation, or else by who owns them after a server-side apply. */
function lastApplied({ metadata }: KubeObject): Fields {
  try {
    return asFields(JSON.parse(metadata.annotations?.[LAST_APPLIED] ?? ""));
  } catch {
    const applies = asList(metadata.managedFields)
      .map(asFields)
      .filter(({ operation, subresource }) => operation === "Apply" && subresource === undefined);
    return applies.reduce<Fields>((all, { fieldsV1 }) => merged(all, {}, namesIn(fieldsV1)), {});
  }
}

function namesIn(owned: unknown): Fields {
  const named = Object.entries(asFields(owned)).filter(([key]) => key.startsWith("f:"));
  return Object.fromEntries(named.map(([key, inner]) => [key.slice(2), namesIn(inner)]));
}
