import { generateKeyPairSync, randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  answersOk,
  ensureServers,
  freePort,
  makeTempFolder,
  type ProcessOptions,
  retryOnPortClash,
  type RunningProcess,
  type Servers,
  startOrUndo,
  startProcess,
} from "@hawser/toolchain";
import { createCertificateAuthority, writeCertificates, type CertificateFiles, type KeyPair } from "./certificates.ts";
import { deleteKeys, storedKeys } from "./etcd.ts";
import { writeKubeconfig } from "./kubeconfig.ts";
import { startTokenIssuer } from "./token-issuer.ts";

export interface ControlPlaneOptions {
  servers?: Servers;
  /** Also runs the garbage collector and the namespace controller. */
  garbageCollection?: boolean;
  /** Further controllers of kube-controller-manager, which run whenever the garbage collector does. */
  controllers?: readonly string[];
  /** Follow the API server's own flags, so that they win. */
  apiServerArgs?: readonly string[];
  /** Holds etcd's data, which is then synced to disk and outlives the control plane. Default: a temp folder. */
  etcdFolder?: string;
  /** The whole environment of the servers. Default: empty. */
  env?: Record<string, string>;
  /** Gives up the start. */
  signal?: AbortSignal;
  /** Called when one of the servers ends by itself. */
  onCrash?: (error: Error) => void;
}

export interface ControlPlane {
  readonly url: string;
  /** etcd takes `servingCertificate` as a client's certificate. */
  readonly etcdUrl: string;
  /** The administrator's kubeconfig. */
  readonly kubeconfigPath: string;
  /** The certificate authority, as PEM. */
  readonly ca: string;
  /** A certificate for 127.0.0.1 from that authority, for a proxy or a webhook. */
  readonly servingCertificate: KeyPair;
  /**
   * The path of a kubeconfig for the RBAC subject `{kind: "User", name: user}`, who may do only what is bound to it.
   * It holds a bearer token, so `server` may be a proxy that ends TLS and passes the headers on.
   */
  kubeconfigFor(user: string, options?: { server?: string }): Promise<string>;
  /** Kills the API server and starts it again on the same port and etcd. */
  restartApiServer(options?: { downMs?: number }): Promise<void>;
  /** Starts or restarts garbage collection. It learns of new kinds at its start, and then only every 30 s. */
  startGarbageCollection(): Promise<void>;
  /** Ends garbage collection, and removes every object that was made since the start, but those under these keys. */
  clear(keptKeys?: readonly string[]): Promise<void>;
  stop(): Promise<void>;
}

/** What the three servers share. */
interface Site {
  servers: Servers;
  folder: string;
  ca: string;
  servingCertificate: KeyPair;
  tls: CertificateFiles;
  adminToken: string;
  start(options: ProcessOptions): Promise<RunningProcess>;
}

/** What the API server keeps for itself, some of which it writes only after it is ready. */
const OWN_KEYS =
  /^\/registry\/(apiregistration|masterleases|ranges|ipaddresses|services\/specs\/default\/kubernetes$)|\/kube-(system|public|node-lease)(\/|$)/;

/** Starts etcd and kube-apiserver on free loopback ports, with their state in a temp folder. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const { signal, onCrash, controllers = [], apiServerArgs = [], env = {} } = options;
  const servers = options.servers ?? (await ensureServers({ signal }));
  return startOrUndo(async (teardown) => {
    const temp = makeTempFolder("control-plane");
    teardown.add(() => temp.remove());
    const tokens = await startTokenIssuer();
    teardown.add(() => tokens.stop());

    const stopping = new AbortController();
    const starts: Promise<RunningProcess>[] = [];
    // The state is thrown away or synced, so nothing is gained by a graceful stop, which waits for open watches.
    teardown.add(() => {
      stopping.abort(new Error("The control plane has been stopped."));
      return Promise.allSettled(starts.map(async (start) => (await start).kill()));
    });

    const authority = await createCertificateAuthority();
    const { cert: ca } = authority;
    const servingCertificate = await authority.issue("127.0.0.1");
    const site: Site = {
      servers,
      folder: temp.path,
      ca,
      servingCertificate,
      tls: await writeCertificates(join(temp.path, "tls"), ca, servingCertificate),
      adminToken: randomUUID(),
      start(server) {
        // An environment of its own keeps the user's ETCD_* and proxy settings out.
        const giveUp = AbortSignal.any([stopping.signal, ...(signal ? [signal] : [])]);
        const start = startProcess({ env, cwd: temp.path, signal: giveUp, onCrash, ...server });
        starts.push(start);
        return start;
      },
    };

    const etcdUrl = await retryOnPortClash(() => startEtcd(site, env, options.etcdFolder));
    const flags = [...(await prepareApiServer(site, etcdUrl, tokens.url)), ...apiServerArgs];
    const first = await retryOnPortClash(async () => {
      const port = await freePort();
      return { port, running: await startApiServer(site, flags, port) };
    });
    let apiServer = first.running;
    let collector: RunningProcess | undefined;
    const url = `https://127.0.0.1:${first.port}`;
    const admin = { server: url, ca, token: site.adminToken };
    const kubeconfigPath = await writeKubeconfig(join(site.folder, "kubeconfig"), admin);

    const etcd = { etcdUrl, ca, servingCertificate };
    const firstKeys = await storedKeys(etcd);

    const controlPlane: ControlPlane = {
      ...etcd,
      url,
      kubeconfigPath,
      kubeconfigFor: (user, { server = url } = {}) =>
        writeKubeconfig(join(site.folder, `kubeconfig-${randomUUID()}`), { server, ca, token: tokens.issue(user) }),
      async restartApiServer({ downMs = 0 } = {}) {
        await apiServer.kill();
        await sleep(downMs);
        apiServer = await startApiServer(site, flags, first.port);
      },
      async startGarbageCollection() {
        await collector?.kill();
        collector = await startControllerManager(site, kubeconfigPath, controllers);
      },
      async clear(keptKeys = []) {
        await collector?.kill();
        if (!(await answersOk(`${url}/readyz`, { ca }))) throw new Error("The API server is not ready.");
        const kept = new Set([...firstKeys, ...keptKeys]);
        const others = (await storedKeys(etcd)).filter((key) => !kept.has(key) && !OWN_KEYS.test(key));
        await deleteKeys(etcd, others);
      },
      stop: () => teardown.run(),
    };
    if (options.garbageCollection) await controlPlane.startGarbageCollection();
    return controlPlane;
  });
}

/** Mutual TLS keeps other users of the machine out, and tells our etcd from one that won the race for the port. */
async function startEtcd(site: Site, env: Record<string, string>, keptIn: string | undefined): Promise<string> {
  const url = `https://127.0.0.1:${await freePort()}`;
  const peerUrl = `https://127.0.0.1:${await freePort()}`;
  const data = keptIn ?? join(site.folder, "etcd");
  if (keptIn === undefined) await rm(data, { recursive: true, force: true });
  await site.start({
    name: "etcd",
    command: site.servers.etcd,
    args: [
      `--data-dir=${data}`,
      `--listen-client-urls=${url}`,
      `--advertise-client-urls=${url}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
      ...["--", "--peer-"].flatMap((side) => [
        `${side}cert-file=${site.tls.cert}`,
        `${side}key-file=${site.tls.key}`,
        `${side}trusted-ca-file=${site.tls.ca}`,
        `${side}client-cert-auth`,
      ]),
      ...(keptIn === undefined ? ["--unsafe-no-fsync"] : []),
      "--logger=zap",
    ],
    // etcd 3.4 starts on Arm only when asked by name.
    env: { ...env, ...(process.arch === "arm64" && { ETCD_UNSUPPORTED_ARCH: "arm64" }) },
    ready: () => answersOk(`${url}/health`, { ca: site.ca, ...site.servingCertificate }),
  });
  return url;
}

/** Writes the API server's files, and returns the flags that stay the same over restarts. */
async function prepareApiServer(site: Site, etcdUrl: string, tokenReviewUrl: string): Promise<string[]> {
  const tokenFile = join(site.folder, "tokens.csv");
  await writeFile(tokenFile, `${site.adminToken},admin,admin,system:masters\n`, { mode: 0o600 });
  const signingKey = join(site.folder, "service-account.key");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  await writeFile(signingKey, privateKey.export({ type: "sec1", format: "pem" }), { mode: 0o600 });
  const tokenWebhook = await writeKubeconfig(join(site.folder, "token-webhook"), { server: tokenReviewUrl });
  return [
    `--etcd-servers=${etcdUrl}`,
    `--etcd-cafile=${site.tls.ca}`,
    `--etcd-certfile=${site.tls.cert}`,
    `--etcd-keyfile=${site.tls.key}`,
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    // A loopback address may not be published as the endpoint of the `kubernetes` Service.
    "--endpoint-reconciler-type=none",
    "--service-cluster-ip-range=10.0.0.0/24",
    `--tls-cert-file=${site.tls.cert}`,
    `--tls-private-key-file=${site.tls.key}`,
    "--authorization-mode=RBAC",
    `--token-auth-file=${tokenFile}`,
    `--authentication-token-webhook-config-file=${tokenWebhook}`,
    "--authentication-token-webhook-version=v1",
    "--service-account-issuer=https://kubernetes.default.svc",
    `--service-account-key-file=${signingKey}`,
    `--service-account-signing-key-file=${signingKey}`,
    "--profiling=false",
  ];
}

function startApiServer(site: Site, flags: string[], port: number): Promise<RunningProcess> {
  const asAdmin = { ca: site.ca, headers: { authorization: `Bearer ${site.adminToken}` } };
  const serves = (path: string): Promise<boolean> => answersOk(`https://127.0.0.1:${port}${path}`, asAdmin);
  return site.start({
    name: "kube-apiserver",
    command: site.servers.kubeApiserver,
    args: [...flags, `--secure-port=${port}`],
    // The default namespace can appear a moment after /readyz passes.
    ready: async () => (await serves("/readyz")) && serves("/api/v1/namespaces/default"),
  });
}

function startControllerManager(site: Site, kubeconfigPath: string, more: readonly string[]): Promise<RunningProcess> {
  return site.start({
    name: "kube-controller-manager",
    command: site.servers.kubeControllerManager,
    args: [
      `--kubeconfig=${kubeconfigPath}`,
      `--controllers=${["garbage-collector-controller", "namespace-controller", ...more].join()}`,
      "--leader-elect=false",
      "--secure-port=0",
      "--kube-api-qps=200",
      "--kube-api-burst=400",
    ],
    // With no listener, its log is the only sign of life.
    ready: (running) => running.output().includes('"Starting controller" logger="garbage-collector-controller"'),
  });
}
