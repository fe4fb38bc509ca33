import { isAlreadyExists, type KubeObject, type Resource } from "@hawser/kube";
import { parseDuration } from "../duration.ts";
import { asFields, asText, isFields, mapValues, valueAt } from "../json.ts";
import { configGroup, peersOf } from "./groups.ts";
import { type External, Refusal } from "./kind.ts";
import type { Pass } from "./pass.ts";
import { readSecretKey } from "./secret-access.ts";

interface ConfigRef {
  kind: string;
  name: string;
}

export function configRefOf(pass: Pass): ConfigRef {
  const { kind, name = "default" } = pass.object.spec.providerConfigRef ?? {};
  return { kind: pass.env.resource.namespaced ? (kind ?? "ClusterProviderConfig") : "ProviderConfig", name };
}

/** Reads the object's config, marks it as used, and opens the line to the service. */
export async function connect(pass: Pass): Promise<External> {
  const { env, object } = pass;
  const ref = configRefOf(pass);
  if (ref.kind !== "ProviderConfig" && ref.kind !== "ClusterProviderConfig") {
    throw new Refusal(`spec.providerConfigRef.kind is "${ref.kind}": use ProviderConfig or ClusterProviderConfig`);
  }
  // A namespaced config is the tenant's own, so it may not point at another namespace's Secrets.
  const confinedTo = ref.kind === "ProviderConfig" ? object.metadata.namespace : undefined;
  const config = await env.objects.get<KubeObject & { spec: unknown }>(
    { group: configGroup(env.resource.namespaced), kind: ref.kind },
    { name: ref.name, namespace: confinedTo },
    pass.memory.subscriber,
  );
  if (!config) {
    throw new Refusal(`${ref.kind} "${ref.name}" does not exist${confinedTo ? ` in namespace ${confinedTo}` : ""}`);
  }
  pass.backoff = backoffOf(config.spec, pass.backoff);
  // A namespace that is being deleted refuses new objects, and must not hang on that.
  if (!pass.isDeleting) await trackUsage(pass, ref);

  return env.kind.connect({
    object,
    place: pass.record.attempt?.place ?? pass.record.place,
    config: confinedTo === undefined ? config.spec : withSecretsIn(confinedTo, config.spec),
    tenantConfig: confinedTo !== undefined,
    signal: pass.signal,
    assertLeader: () => env.host.assertLeader(),
    isUrgent: pass.occasion.isUrgent,
    peers: (kind, where) => peersOf(env, kind, where),
    readSecret: async (secret) => {
      const found = await readSecretKey(pass, { ...secret, namespace: confinedTo ?? secret.namespace });
      if (found.value === undefined) throw new Refusal(`${ref.kind} "${ref.name}": ${found.missing}`);
      return found.value;
    },
  });
}

/** So that a message about a Secret names the one that was read, and not the one that the config asked for. */
function withSecretsIn(namespace: string, spec: unknown): unknown {
  if (!isFields(spec)) return spec;
  return mapValues(spec, (value, key) =>
    key === "secretRef" ? { ...asFields(value), namespace } : withSecretsIn(namespace, value),
  );
}

function backoffOf(spec: unknown, fallback: Pass["backoff"]): Pass["backoff"] {
  const read = (name: string): number | undefined =>
    parseDuration(asText(valueAt(spec, ["reconciliationPolicy", "exponentialFailureRateLimiter", name])) ?? "");
  return { baseMs: read("baseDelay") ?? fallback.baseMs, maxMs: read("maxDelay") ?? fallback.maxMs };
}

async function trackUsage(pass: Pass, ref: ConfigRef): Promise<void> {
  const wanted = `${ref.kind}/${ref.name}`;
  if (pass.memory.usage === wanted) return;
  const { client } = pass.env.host;
  const { namespaced } = pass.env.resource;
  const group = configGroup(namespaced);
  const kind = "ProviderConfigUsage";
  const resource: Resource = { group, version: "v1beta1", kind, plural: "providerconfigusages", namespaced };
  const { uid: name, ...resourceRef } = pass.owner;
  const { namespace } = pass.object.metadata;
  const labels: Record<string, string> = {
    "crossplane.io/provider-config": ref.name,
    ...(namespaced && { "crossplane.io/provider-config-kind": ref.kind }),
  };
  const ownerReferences = [{ ...pass.owner, controller: true, blockOwnerDeletion: true }];
  const usage = {
    apiVersion: `${group}/v1beta1`,
    kind,
    metadata: { name, ...(namespace && { namespace }), labels, ownerReferences },
    providerConfigRef: namespaced ? ref : { name: ref.name },
    resourceRef,
  };

  const existing = await client.get(resource, usage.metadata);
  if (!existing) {
    await client.create(resource, usage).catch((error: unknown) => {
      if (!isAlreadyExists(error)) throw error;
    });
  } else if (Object.entries(labels).some(([key, value]) => existing.metadata.labels?.[key] !== value)) {
    await client.mergePatch(resource, usage.metadata, usage);
  }
  pass.memory.usage = wanted;
}
