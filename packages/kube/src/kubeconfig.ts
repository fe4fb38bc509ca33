import { delimiter } from "node:path";
// The package's index loads every typed API client, none of which is used here.
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { messageOf } from "./errors.ts";

export type { KubeConfig };

/** `KUBECONFIG` if set, else the pod's service account. No other cluster is ever guessed at. */
export function configFromEnvironment(): KubeConfig {
  const paths = (process.env.KUBECONFIG ?? "").split(delimiter).filter((path) => path !== "");
  if (paths.length > 0) return configFromFiles(paths);
  if (!process.env.KUBERNETES_SERVICE_HOST || !process.env.KUBERNETES_SERVICE_PORT) {
    throw new Error("No Kubernetes cluster is configured: set KUBECONFIG to a kubeconfig file, or run in a pod");
  }
  const config = new KubeConfig();
  config.loadFromCluster();
  return config;
}

/** Merges as kubectl does: the first file to define a name, or the current context, wins. */
export function configFromFiles(paths: string[]): KubeConfig {
  const files = paths.map(readFile);
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: files.flatMap((file) => file.clusters),
    contexts: files.flatMap((file) => file.contexts),
    users: files.flatMap((file) => file.users),
    currentContext: files.map((file) => file.currentContext).find(Boolean),
  });
  if (config.getCurrentCluster() === null) {
    throw new Error(`The kubeconfig ${paths.join(delimiter)} has no current context that names a cluster`);
  }
  return config;
}

function readFile(path: string): KubeConfig {
  const config = new KubeConfig();
  let problem: string;
  try {
    config.loadFromFile(path);
    return config;
  } catch (error) {
    // A YAML error goes on to quote the file, keys and all, so neither the rest of it nor the cause is kept.
    problem = messageOf(error).split("\n", 1).join();
  }
  throw new Error(`Cannot read the kubeconfig ${path}: ${problem}`);
}
