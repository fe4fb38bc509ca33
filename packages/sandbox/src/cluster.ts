import { type Crd, FAMILIES, type Family } from "@hawser/catalog";
import { KubeClient } from "@hawser/kube";
import { startOrUndo } from "@hawser/toolchain";
import { type ControlPlane, type ControlPlaneOptions, startControlPlane } from "./control-plane.ts";
import { installCrd } from "./crds.ts";
import { startWebhookService } from "./webhook-service.ts";

/** The part of a sandbox that can serve another after it: a control plane, and the providers' CRDs in it. */
export interface Cluster {
  readonly controlPlane: ControlPlane;
  /** Resolves once the CRD is served. */
  install(family: Family, crd: Crd): Promise<void>;
  /** Whether `install` has installed this CRD. */
  has(crd: Crd): boolean;
  /** Says where the replicas of each family listen for conversions. */
  convertAt(portsOf: (family: Family) => number[]): void;
  /** Leaves only the CRDs that `install` was given. */
  clear(): Promise<void>;
  stop(): Promise<void>;
}

export function startCluster(options: ControlPlaneOptions): Promise<Cluster> {
  return startOrUndo(async (teardown) => {
    const controlPlane = await startControlPlane(options);
    teardown.add(() => controlPlane.stop());
    const client = KubeClient.fromKubeconfig(controlPlane.kubeconfigPath);
    teardown.add(() => client.close());

    let portsOf = (_family: Family): number[] => [];
    const origins = new Map<Family, string>();
    for (const family of FAMILIES) {
      const service = await startWebhookService(() => portsOf(family));
      teardown.add(() => service.stop());
      origins.set(family, service.origin);
    }

    const installed = new Set<string>();
    return {
      controlPlane,
      async install(family, crd) {
        await installCrd(client, crd, { origin: origins.get(family) ?? "", ca: controlPlane.ca });
        installed.add(crd.metadata.name);
      },
      has: ({ metadata }) => installed.has(metadata.name),
      convertAt: (ports) => void (portsOf = ports),
      clear: () => controlPlane.clear(installed),
      stop: () => teardown.run(),
    };
  });
}
