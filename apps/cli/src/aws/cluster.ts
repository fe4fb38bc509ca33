import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { KubeClient, type KubeConfig } from "@hawser/kube";
import type { ClusterOptions } from "./options.ts";

/** A client of the cluster that kubectl would use. It refuses every write. */
export function openCluster({ kubeconfig, context }: ClusterOptions): KubeClient {
  class ReadOnlyClient extends KubeClient {
    constructor(config: KubeConfig) {
      if (context !== undefined && !config.getContextObject(context)) {
        throw new Error(`the kubeconfig has no context "${context}"`);
      }
      if (context !== undefined) config.setCurrentContext(context);
      super(config);
    }

    protected override write(): Promise<never> {
      return Promise.reject(new Error("this command only reads the cluster"));
    }
  }
  const usual = join(homedir(), ".kube", "config");
  const file = kubeconfig ?? (!process.env.KUBECONFIG && existsSync(usual) ? usual : undefined);
  return file === undefined ? ReadOnlyClient.fromEnvironment() : ReadOnlyClient.fromKubeconfig(file);
}
