import { randomUUID } from "node:crypto";
import { startControlPlane, type ControlPlane } from "@hawser/sandbox";
import { borrowServer } from "@hawser/toolchain";
import { beforeAll, onTestFinished, vi } from "vitest";
import { CRDS, KubeClient, type KubeObject, type Resource } from "../src/index.ts";
import { startProxy } from "./proxy.ts";

const core = (kind: string, plural: string, namespaced: boolean) => ({
  group: "",
  version: "v1",
  kind,
  plural,
  namespaced,
});
export const CONFIG_MAPS = core("ConfigMap", "configmaps", true);
const NAMESPACES = core("Namespace", "namespaces", false);
const BINDINGS = { ...core("ClusterRoleBinding", "clusterrolebindings", false), group: "rbac.authorization.k8s.io" };

export type ConfigMap = KubeObject & { data?: Record<string, string> };

export const configMap = (namespace: string, name: string, data = {}): ConfigMap => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { namespace, name },
  data,
});

export const custom = (kind: string, group = "example.test", version = "v1"): Resource => ({
  group,
  version,
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: false,
});

export const recordingLog = () => ({ debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() });

export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** One real API server for the calling test file. */
export function useCluster() {
  const cluster = {
    plane: undefined as unknown as ControlPlane,
    admin: undefined as unknown as KubeClient,

    /** A new namespace, and a client whose requests pass through a proxy. Only the user "root" has any rights. */
    async connect(user = "root") {
      const namespace = `test-${randomUUID()}`;
      await cluster.admin.create(NAMESPACES, { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
      const proxy = await startProxy(cluster.plane);
      const client = KubeClient.fromKubeconfig(await cluster.plane.kubeconfigFor(user, { server: proxy.url }));
      onTestFinished(() => client.close());
      return { namespace, proxy, client, log: recordingLog() };
    },

    install({ group, version, kind, plural }: Resource) {
      const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
      return cluster.admin.create(CRDS, {
        apiVersion: "apiextensions.k8s.io/v1",
        kind: CRDS.kind,
        metadata: { name: `${plural}.${group}` },
        spec: {
          group,
          scope: "Cluster",
          names: { kind, plural },
          versions: [{ name: version, served: true, storage: true, schema, subresources: { status: {} } }],
        },
      });
    },
  };
  beforeAll(async () => {
    cluster.plane = await borrowServer("bare control plane", startControlPlane);
    cluster.admin = KubeClient.fromKubeconfig(cluster.plane.kubeconfigPath);
    await cluster.admin.create(BINDINGS, {
      apiVersion: `${BINDINGS.group}/v1`,
      kind: BINDINGS.kind,
      metadata: { name: "root" },
      roleRef: { kind: "ClusterRole", name: "cluster-admin" },
      subjects: [{ kind: "User", name: "root" }],
    });
    return async () => {
      await cluster.admin.close();
      await cluster.plane.stop();
    };
  });
  return cluster;
}
