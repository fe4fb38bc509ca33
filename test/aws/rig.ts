/** A control plane on loopback, with providers and a `hawser` command that use the user's own AWS credentials. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { projectRoot, ProviderBuilds } from "@hawser/catalog";
import { KubeClient, type Resource } from "@hawser/kube";
import { Applier, installCrd, startControlPlane } from "@hawser/sandbox";
import { PassCounts } from "@hawser/testkit";
import {
  allStarted,
  answersOk,
  freePort,
  retryOnPortClash,
  startOrUndo,
  startProcess,
  type Teardown,
} from "@hawser/toolchain";
import { seriesOf } from "../bench/api-server.ts";
import type { Run } from "./journal.ts";

/** On everything that takes tags, with the run's name as its value. */
export const RUN_TAG = "hawser-test-run";

/** The SDK's default chain, so that no key is written anywhere. */
export const CONFIG_SPEC = { credentials: { source: "IRSA" as const } };

export interface RequestCount {
  service: string;
  operation: string;
  result: string;
  count: number;
}

export interface Rig {
  readonly client: KubeClient;
  readonly applier: Applier;
  readonly passes: PassCounts;
  /** Aborted when a server or a provider ends by itself. */
  readonly broken: AbortSignal;
  /** Every managed resource in the cluster. */
  objects(): Promise<any[]>;
  requests(): Promise<RequestCount[]>;
  hawser(args: string[], input?: string): Promise<{ code: number; stdout: string; stderr: string }>;
  stop(): Promise<void>;
}

export function startRig(run: Run, etcdFolder: string, providerArgs: string[]): Promise<Rig> {
  return startOrUndo(async (teardown: Teardown) => {
    const crash = new AbortController();
    const onCrash = (error: Error) => crash.abort(error);
    const controlPlane = await startControlPlane({ etcdFolder, onCrash });
    teardown.add(() => controlPlane.stop());
    const client = KubeClient.fromKubeconfig(controlPlane.kubeconfigPath);
    teardown.add(() => client.close());
    const applier = new Applier(client);

    // Namespaced kinds have one version, and so need no conversion webhook.
    const builds = new ProviderBuilds();
    const crds = run.families.flatMap((family) => builds.crds(family)).filter(({ spec }) => spec.scope !== "Cluster");
    await allStarted([...builds.crds("config"), ...crds].map((crd) => installCrd(client, crd)));
    const config = { apiVersion: "aws.m.upbound.io/v1beta1", kind: "ClusterProviderConfig", spec: CONFIG_SPEC };
    await applier.apply([{ ...config, metadata: { name: "default" } }]);

    const passes = new PassCounts();
    async function startProvider(family: string) {
      const [metrics, health] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
      const provider = await startProcess({
        name: `provider-${family}`,
        command: process.execPath,
        args: [
          ...[builds.bundle(family), "--debug", "--certs-dir=", "--default-tags", `${RUN_TAG}=${run.name}`],
          ...["--metrics-bind-address", metrics, "--health-probe-bind-addr", health, ...providerArgs],
        ],
        env: { ...process.env, KUBECONFIG: controlPlane.kubeconfigPath },
        ready: () => answersOk(`http://${health}/readyz`),
        onOutput: (output) => passes.read(family, output),
        onCrash,
      });
      teardown.add(() => provider.stop());
      return `http://${metrics}/metrics`;
    }
    const metricsUrls = await allStarted(run.families.map((family) => retryOnPortClash(() => startProvider(family))));
    const resources: Resource[] = await Promise.all(
      crds.map(({ spec: { group, versions, names } }) =>
        applier.resourceOf({ apiVersion: `${group}/${versions[0]!.name}`, kind: names.kind }),
      ),
    );

    return {
      client,
      applier,
      passes,
      broken: crash.signal,
      objects: async () => (await Promise.all(resources.map((resource) => client.list(resource)))).flat(),
      requests: async () => (await Promise.all(metricsUrls.map(requestsAt))).flat(),
      hawser,
      stop: () => teardown.run(),
    };
  });
}

async function requestsAt(url: string): Promise<RequestCount[]> {
  const series = seriesOf(await (await fetch(url)).text(), "hawser_aws_requests_total");
  return series.map(({ labels: { service, operation, result }, value }) => ({
    service,
    operation,
    result,
    count: value,
  }));
}

async function hawser(args: string[], input = "") {
  // A group of its own keeps Ctrl-C from it: the run decides what an interruption ends.
  const child = spawn(process.execPath, [join(projectRoot(), "apps/cli/dist/hawser.mjs"), ...args], { detached: true });
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code: code as number, stdout, stderr };
}
