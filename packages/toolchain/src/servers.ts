import { join } from "node:path";
import { type CondaEnvironment, ensureEnvironment, type InstallOptions } from "./conda.ts";

/** Absolute paths of the programs that a sandbox runs. */
export interface Servers {
  etcd: string;
  kubeApiserver: string;
  kubeControllerManager: string;
  kubectl: string;
  motoServer: string;
}

const SERVERS: CondaEnvironment = {
  name: "servers",
  packages: ["kubernetes-server==1.34.3", "kubernetes-client==1.34.3", "etcd==3.4.16", "moto==5.1.22"],
  size: "1.1 GB",
  programs: (prefix) => Object.values<string>({ ...serversIn(prefix) }),
};

/** Finds the pinned servers in the user's cache folder, and installs them there on first use. */
export async function ensureServers(options: InstallOptions = {}): Promise<Servers> {
  return serversIn(await ensureEnvironment(SERVERS, options));
}

function serversIn(prefix: string): Servers {
  const bin = join(prefix, "bin");
  return {
    etcd: join(bin, "etcd"),
    kubeApiserver: join(bin, "kube-apiserver"),
    kubeControllerManager: join(bin, "kube-controller-manager"),
    kubectl: join(bin, "kubectl"),
    motoServer: join(bin, "moto_server"),
  };
}
