/** Crossplane's core and its RBAC manager, as processes. */
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type ControlPlane, PROVIDER_NAMESPACE } from "@hawser/sandbox";
import { answersOk, ProcessError, type ProcessOptions, type RunningProcess, startProcess } from "@hawser/toolchain";
import { settings } from "../settings.ts";
import type { Admin } from "./admin.ts";

const USER = "crossplane";
/** The chart names this role. Without one, the RBAC manager does not follow changes across a provider family. */
const ALLOWED_ROLE = "crossplane:allowed-provider-permissions";
const INIT_ATTEMPTS = 3;
const CLIENT_SECRET = "crossplane-tls-client";
/** The RBAC manager has no flag for its port, and takes 8080. */
const PORTS = { rbacMetrics: 8080, metrics: 18080, health: 18081 };

const ENVIRONMENT = {
  KUBECONFIG: "/kubeconfig",
  HOME: "/state",
  POD_NAMESPACE: PROVIDER_NAMESPACE,
  POD_SERVICE_ACCOUNT: USER,
  WEBHOOK_ENABLED: "false",
  TLS_CA_SECRET_NAME: "crossplane-root-ca",
  TLS_SERVER_SECRET_NAME: "crossplane-tls-server",
  TLS_CLIENT_SECRET_NAME: CLIENT_SECRET,
  TLS_CLIENT_CERTS_DIR: "/state",
  // Its image puller links the credential helpers of several clouds.
  AWS_EC2_METADATA_DISABLED: "true",
};

/** Core may touch a managed resource or a claim only through the roles that the RBAC manager aggregates to its own. */
function coreRbac() {
  const apiVersion = "rbac.authorization.k8s.io/v1";
  const labels = { "rbac.crossplane.io/aggregate-to-crossplane": "true" };
  const apiGroups = [
    ...["", "apps"],
    ...["admissionregistration", "apiextensions", "coordination"].map((name) => `${name}.k8s.io`),
    ...["apiextensions", "ops", "pkg", "protection", "secrets"].map((name) => `${name}.crossplane.io`),
  ];
  return [
    {
      apiVersion,
      kind: "ClusterRole",
      metadata: { name: `${USER}:core`, labels },
      rules: [{ apiGroups, resources: ["*"], verbs: ["*"] }],
    },
    {
      apiVersion,
      kind: "ClusterRole",
      metadata: { name: USER },
      aggregationRule: { clusterRoleSelectors: [{ matchLabels: labels }] },
    },
    {
      apiVersion,
      kind: "ClusterRoleBinding",
      metadata: { name: USER },
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: USER },
      subjects: [{ kind: "User", name: USER }],
    },
  ];
}

export interface CrossplaneSite {
  admin: Admin;
  controlPlane: ControlPlane;
  folder: string;
  hostsFile: string;
  log(name: string, text: string): void;
  onCrash: (error: Error) => void;
}

export class Crossplane {
  readonly #site: CrossplaneSite;
  #running: RunningProcess[] = [];

  constructor(site: CrossplaneSite) {
    this.#site = site;
  }

  /** `activate` is the default activation policy of 2.x. */
  async install(activate: string[]) {
    const { admin, controlPlane, folder } = this.#site;
    await mkdir(join(folder, "cache"), { recursive: true });
    await admin.applyAll([
      { apiVersion: "v1", kind: "Namespace", metadata: { name: PROVIDER_NAMESPACE } },
      { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: USER, namespace: PROVIDER_NAMESPACE } },
      { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name: ALLOWED_ROLE } },
      ...coreRbac(),
    ]);
    const activations = settings.major >= 2 ? activate.map((glob) => `--activation=${glob}`) : [];
    // It can outrun its own CRDs. In a cluster the kubelet would then run it again.
    for (let attempt = 1; ; attempt++) {
      const init = await this.#run(["core", "init", ...activations], controlPlane.kubeconfigPath);
      if ((await init.exited).code === 0) break;
      if (attempt === INIT_ATTEMPTS) throw new ProcessError("crossplane core init failed", init.output());
    }
    const certificates = await admin.secret({ namespace: PROVIDER_NAMESPACE, name: CLIENT_SECRET });
    for (const [name, text] of Object.entries(certificates!)) await writeFile(join(folder, name), text);
  }

  async start() {
    const { controlPlane, onCrash } = this.#site;
    const listening = (port: number, path: string) => ({
      onCrash,
      ready: () => answersOk(`http://127.0.0.1:${port}${path}`),
    });
    const ports = [`--metrics-port=${PORTS.metrics}`, `--health-probe-port=${PORTS.health}`];
    const rbac = ["rbac", "start", `--provider-clusterrole=${ALLOWED_ROLE}`];
    const core = ["core", "start", "--xpkg-cache-dir=/state/cache", ...ports];
    this.#running.push(
      await this.#run(core, await controlPlane.kubeconfigFor(USER), listening(PORTS.health, "/readyz")),
    );
    this.#running.push(await this.#run(rbac, controlPlane.kubeconfigPath, listening(PORTS.rbacMetrics, "/metrics")));
  }

  async kill() {
    await Promise.all(this.#running.splice(0).map((running) => running.kill()));
  }

  /** In a root of its own, because 1.20 reads its CRDs only from /crds, and functions are found by name. */
  #run(args: string[], kubeconfig: string, options: Partial<ProcessOptions> = {}) {
    const { folder, hostsFile } = this.#site;
    const files = { crossplane: settings.binary, crds: settings.crds, kubeconfig, "etc/hosts": hostsFile };
    return startProcess({
      name: `crossplane ${args[0]} ${args[1]}`,
      command: settings.bwrap,
      args: [
        ...["/usr", "/lib", "/lib64"].flatMap((path) => ["--ro-bind-try", path, path]),
        ...Object.entries(files).flatMap(([name, path]) => ["--ro-bind", path, `/${name}`]),
        ...["--bind", folder, "/state", "--dev", "/dev", "--tmpfs", "/tmp"],
        ...["/crossplane", "--debug", ...args],
      ],
      env: ENVIRONMENT,
      onOutput: (text) => this.#site.log(`crossplane-${args[0]}`, text),
      ...options,
    });
  }
}
