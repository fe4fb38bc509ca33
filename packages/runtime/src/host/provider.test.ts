import { join } from "node:path";
import { CRDS, LEASES, qualifiedName, SECRETS } from "@hawser/kube";
import { makeTempFolder, startProcess } from "@hawser/toolchain";
import { build } from "esbuild";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { custom, eventually, recordingLog, useCluster } from "../../../kube/test/cluster.ts";
import { answer } from "../../../kube/test/proxy.ts";
import { writeCertificates } from "../../../sandbox/src/certificates.ts";
import { parseOptions, startWorkload } from "./index.ts";
import { FencedClient } from "./leadership.ts";
import { hostFor, objectOf } from "./test/host.ts";

const cluster = useCluster();
const LEASE = "crossplane-leader-election-provider-aws-test";
const ELECTED = ["-l", "--retry-period=100ms"];
let folder: string;

beforeAll(async () => {
  const temp = makeTempFolder("provider");
  folder = temp.path;
  await writeCertificates(folder, cluster.plane.ca, cluster.plane.servingCertificate);
  await build({
    entryPoints: [join(import.meta.dirname, "test/provider.ts")],
    outfile: join(folder, "provider.mjs"),
    bundle: true,
    platform: "node",
    format: "esm",
    banner: {
      js: `import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);`,
    },
  });
  return () => temp.remove();
});

async function launch({ namespace, proxy }: Awaited<ReturnType<typeof cluster.connect>>, ...flags: string[]) {
  const running = await startProcess({
    name: "provider",
    command: process.execPath,
    args: [
      join(folder, "provider.mjs"),
      ...[`--certs-dir=${folder}`, "--webhook-host=127.0.0.1", "--webhook-port=0"],
      ...["--metrics-bind-address=127.0.0.1:0", "--health-probe-bind-addr=127.0.0.1:0", ...flags],
    ],
    env: {
      KUBECONFIG: await cluster.plane.kubeconfigFor("root", { server: proxy.url }),
      POD_NAMESPACE: namespace,
      AWS_EC2_METADATA_DISABLED: "true",
    },
  });
  onTestFinished(() => running.kill().then(() => undefined));
  const lines = () => running.output().split("\n").filter(Boolean);
  const logged = (msg: string) =>
    eventually(() => {
      const entry = lines()
        .map((line) => JSON.parse(line))
        .find((one) => one.msg === msg);
      expect(entry, `${msg} in ${running.output()}`).toBeDefined();
      return entry;
    });
  const get = async (path: string) => {
    const ports = await logged("Started");
    const response = await fetch(
      `http://127.0.0.1:${path === "/metrics" ? ports.metricsPort : ports.healthProbePort}${path}`,
    );
    return `${response.status} ${await response.text()}`;
  };
  return { running, lines, logged, get };
}

describe("the process", () => {
  test("is ready and alive while the API server is down, reports that, and recovers", async () => {
    const link = await cluster.connect();
    link.proxy.intercept = (_, response) => answer(response, 503);
    const provider = await launch(link, "--watch-unhealthy-after=1ms", "--enable-changelogs");
    expect(await provider.get("/readyz")).toBe("200 ok\n");
    await eventually(async () => expect(await provider.get("/healthz")).toMatch(/^200 cannot tell which types.*503/));
    link.proxy.intercept = (_, response) => answer(response, 401);
    await eventually(async () => expect(await provider.get("/healthz")).toMatch(/^500 cannot tell which types.*401/));

    link.proxy.intercept = undefined;
    await provider.logged("Change logs are not supported; --enable-changelogs has no effect");
    expect(await provider.logged("Unhandled rejection")).toMatchObject({ level: "error", error: "dropped" });
    await eventually(async () => expect(await provider.get("/healthz")).toBe("200 ok\n"));
    expect(await provider.get("/metrics")).toContain("process_resident_memory_bytes");
  });

  test("converts for the API server while it waits to lead, and takes over from a leader that stops", async () => {
    const link = await cluster.connect();
    const leader = await launch(link, ...ELECTED);
    await leader.logged("controller started");
    const standby = await launch(link, ...ELECTED);
    await standby.logged("Waiting to become leader");
    expect(await standby.get("/metrics")).toContain(`leader_election_master_status{name="${LEASE}"} 0`);
    await expectConversionAt((await standby.logged("Started")).webhookPort);
    expect(standby.running.output()).not.toContain("controller started");

    expect((await leader.running.stop()).code).toBe(0);
    // Its controller could still write as it stopped, and the 60 s of the Lease need not pass.
    const lastWrite = { namespace: link.namespace, name: `stopped-${leader.running.pid}` };
    expect(await cluster.admin.get(SECRETS, lastWrite)).toBeDefined();
    await standby.logged("controller started");
    expect(await standby.get("/metrics")).toContain(`leader_election_master_status{name="${LEASE}"} 1`);
  });

  test("exits with an error when deposed, while a standby stops cleanly", async () => {
    const link = await cluster.connect();
    const leader = await launch(link, ...ELECTED);
    await leader.logged("controller started");
    const key = { namespace: link.namespace, name: LEASE };
    await cluster.admin.mergePatch(LEASES, key, { spec: { holderIdentity: "another" } });
    expect((await leader.running.exited).code).toBe(1);
    expect(await cluster.admin.list(SECRETS, { namespace: link.namespace })).toEqual([]);

    const standby = await launch(link, ...ELECTED);
    await standby.logged("Waiting to become leader");
    expect((await standby.running.stop()).code).toBe(0);
    expect(await cluster.admin.get(LEASES, key)).toMatchObject({ spec: { holderIdentity: "another" } });
  });

  test("says in one line that a flag is bad, or a port taken", async () => {
    const link = await cluster.connect();
    const taken = new URL(link.proxy.url).host;
    const misused = await launch(link, "--poll=often");
    const clashing = await launch(link, `--metrics-bind-address=${taken}`);
    expect([(await misused.running.exited).code, (await clashing.running.exited).code]).toEqual([2, 1]);
    expect(misused.lines()).toEqual([expect.stringMatching(/^provider-aws-test: --poll is "often"/)]);
    expect(clashing.lines()).toEqual([expect.stringContaining(`Cannot listen on ${taken} (--metrics-bind-address)`)]);
  });
});

async function expectConversionAt(port: number) {
  const [v1, v2] = [custom("Widget"), custom("Widget", "example.test", "v2")];
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const clientConfig = { url: `https://127.0.0.1:${port}/convert`, caBundle: btoa(cluster.plane.ca) };
  const spec = {
    group: v1.group,
    scope: "Cluster",
    names: { kind: v1.kind, plural: v1.plural },
    versions: ["v1", "v2"].map((name) => ({ name, served: true, storage: name === "v2", schema })),
    conversion: { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } },
  };
  await cluster.admin.create(CRDS, objectOf(CRDS, { name: qualifiedName(v1) }, { spec }));
  const create = (name: string, network: object[]) =>
    cluster.admin.create(v1, objectOf(v1, { name }, { spec: { forProvider: { network } } }));
  await eventually(() => create("one", [{ size: 1 }]));
  expect(await cluster.admin.get(v2, { name: "one" })).toMatchObject({
    spec: { forProvider: { network: { size: 1 } } },
  });
  await expect(create("two", [{}, {}])).rejects.toThrow("spec.forProvider.network has 2 items");
}

test("a client that stands for election writes only while it leads", async () => {
  const client = FencedClient.fromKubeconfig(cluster.plane.kubeconfigPath);
  onTestFinished(() => client.close());
  const elector = client.standForElection("fenced", parseOptions([], {}), recordingLog());
  const write = (name: string) => client.create(SECRETS, objectOf(SECRETS, { namespace: "default", name }));
  await expect(write("before")).rejects.toThrow("not the leader");
  await elector.acquire(new AbortController().signal);
  await write("during");
  await elector.release();
  await expect(write("after")).rejects.toThrow("not the leader");
  expect((await client.list(SECRETS, { namespace: "default" })).map(({ metadata }) => metadata.name)).toEqual([
    "during",
  ]);
});

test("a controller starts when its CRD comes, stops when it goes, and is replaced only once it has stopped", async () => {
  const link = await cluster.connect();
  const resource = custom("Latecomer");
  const steps: string[] = [];
  let finishStopping!: () => void;
  const stopped = new Promise<void>((resolve) => (finishStopping = resolve));
  const create = () => ({
    start: () => void steps.push("start"),
    async stop() {
      steps.push("stopping");
      await stopped;
      steps.push("stopped");
    },
    health: () => undefined,
  });
  const fail = () => {
    throw new Error("broken");
  };
  const marker = {
    resource: { ...resource },
    create: vi.fn(() => ({ ...create(), start: vi.fn(), stop: () => Promise.resolve() })),
  };
  const running = startWorkload(hostFor(link), {
    controllers: [{ resource, create }, marker, { resource: SECRETS, create: fail }],
    health: () => undefined,
    stop: () => void steps.push("workload stopped"),
  });
  await eventually(() => expect(running.health()).toBe("the controller of secrets did not start: broken"));
  expect(steps).toEqual([]);

  await cluster.install(resource);
  await eventually(() => expect(steps).toEqual(["start"]));
  expect(link.log.info).toHaveBeenCalledWith("controller started", { kind: "Latecomer", group: "example.test" });
  await cluster.admin.delete(CRDS, { name: qualifiedName(resource) });
  await eventually(() => expect(steps).toEqual(["start", "stopping"]));
  await eventually(() => cluster.install(resource));
  await eventually(() => expect(marker.create).toHaveBeenCalledTimes(2));
  finishStopping();
  await eventually(() => expect(steps).toEqual(["start", "stopping", "stopped", "start"]));
  await running.stop();
  expect(steps.slice(4)).toEqual(["stopping", "stopped", "workload stopped"]);
});
