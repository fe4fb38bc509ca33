/** Turns a pod's spec into a container's environment and files. What it does not know, it refuses. */
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { valueAt } from "@hawser/runtime";
import type { Admin } from "./admin.ts";

const unsupported = (what: string, value: unknown) =>
  new Error(`The stand-in for the kubelet does not support this ${what}: ${JSON.stringify(value)}`);

export function containerOf(pod) {
  const { containers, initContainers } = pod.spec;
  if (containers.length !== 1 || initContainers || containers[0].envFrom) throw unsupported("pod", pod.spec);
  // The user that every container is run as.
  const context = { ...pod.spec.securityContext, ...containers[0].securityContext };
  if (context.runAsUser !== 2000 || context.runAsGroup !== 2000) throw unsupported("security context", context);
  return containers[0];
}

/** A probe or a Service may give a port by its name. */
export function portOf(pod, port: string | number): number {
  const number =
    typeof port === "number" ? port : containerOf(pod).ports?.find(({ name }) => name === port)?.containerPort;
  if (number === undefined) throw new Error(`Pod ${pod.metadata.name} has no port named ${port}`);
  return number;
}

export function expand(text: string, env: Record<string, string>) {
  return text.replace(/\$\((\w+)\)/g, (reference, name) => env[name] ?? reference);
}

function fieldOf(pod, source): string {
  const path = source.fieldRef?.fieldPath;
  const label = /^metadata\.labels\['(.+)'\]$/.exec(path)?.[1];
  const value = path && valueAt(pod, label ? ["metadata", "labels", label] : path.split("."));
  if (typeof value !== "string") throw unsupported("value", source);
  return value;
}

/** `given` is what the kubelet adds by itself. */
export function environmentOf(pod, given: Record<string, string>) {
  const env = { ...given };
  for (const { name, value = "", valueFrom } of containerOf(pod).env ?? []) {
    env[name] = valueFrom ? fieldOf(pod, valueFrom) : expand(value, env);
  }
  return env;
}

/** Fails while a Secret or one of its keys is missing, which holds the container back as a kubelet would. */
async function filesOf(admin: Admin, pod, source): Promise<[string, string][]> {
  const { secret, configMap, serviceAccountToken, downwardAPI, projected } = source;
  const { namespace } = pod.metadata;
  if (projected) return (await Promise.all(projected.sources.map((each) => filesOf(admin, pod, each)))).flat();
  if (serviceAccountToken) return [[serviceAccountToken.path, await admin.tokenFor(pod, serviceAccountToken)]];
  if (downwardAPI) return downwardAPI.items.map((item) => [item.path, fieldOf(pod, item)]);
  if (!secret && !configMap) throw unsupported("volume", source);

  const data = secret
    ? await admin.secret({ namespace, name: secret.secretName })
    : (await admin.read({ apiVersion: "v1", kind: "ConfigMap", metadata: { namespace, name: configMap.name } }))?.data;
  const items = (secret ?? configMap).items ?? Object.keys(data ?? {}).map((key) => ({ key, path: key }));
  if (!data || items.some(({ key }) => !(key in data))) throw new Error(`Waiting for ${JSON.stringify(source)}`);
  return items.map(({ key, path }) => [path, data[key]]);
}

/** Writes each mounted volume under `folder`, and resolves to those folders by their path in the container. */
export async function mountsOf(admin: Admin, pod, folder: string) {
  const mounts: Record<string, string> = {};
  for (const { name, mountPath } of containerOf(pod).volumeMounts ?? []) {
    const volume = pod.spec.volumes.find((each) => each.name === name);
    const source = join(folder, name);
    await mkdir(source, { recursive: true });
    for (const [path, text] of await filesOf(admin, pod, volume)) await writeFile(join(source, path), text);
    mounts[mountPath] = source;
  }
  return mounts;
}
