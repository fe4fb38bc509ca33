import type { Family, ProviderBuilds } from "@hawser/catalog";
import { answersOk, type Exit, freePort, retryOnPortClash, type RunningProcess, startProcess } from "@hawser/toolchain";
import { PROVIDER_NAMESPACE, standInEnvironment } from "./provider-config.ts";

export interface ProviderStartOptions {
  /** Follow the sandbox's `providerArgs`. */
  args?: readonly string[];
  /** Added to the provider's environment, which inherits nothing from ours. */
  env?: Record<string, string>;
  /** Default: the provider's own identity, straight to the API server. */
  kubeconfig?: string;
  /** The Node program to run it on, and the flags for that. Default: ours, with none. */
  node?: { command: string; flags: readonly string[] };
  /** Whether to wait for /readyz. Default: true. */
  waitForReady?: boolean;
}

/** What the providers of one sandbox share. */
export interface ProviderSetting {
  builds: ProviderBuilds;
  args: readonly string[];
  home: string;
  certsFolder: string;
  awsEndpoint: string;
  kubeconfigFor(user: string): Promise<string>;
  /** Aborted when no more providers may start. */
  signal: AbortSignal;
  onCrash?: (error: Error) => void;
  onOutput?: (family: Family, text: string) => void;
}

interface Ports {
  webhook: number;
  metrics: number;
  health: number;
}

/** The RBAC user that every replica of a family runs as. */
export function providerUser(family: Family): string {
  return `provider-aws-${family}`;
}

/** One replica of a provider, over any number of runs. It keeps its ports from run to run. */
export class Provider {
  readonly family: Family;
  readonly user: string;
  readonly #setting: ProviderSetting;
  #ports: Ports | undefined;
  #lastOptions: ProviderStartOptions = {};
  #run: Promise<RunningProcess> | undefined;
  #pid: number | undefined;
  #active = false;
  #logs = "";

  constructor(family: Family, setting: ProviderSetting) {
    this.family = family;
    this.user = providerUser(family);
    this.#setting = setting;
  }

  /** True from `start` until the process ends. */
  get running(): boolean {
    return this.#active;
  }

  get pid(): number | undefined {
    return this.#pid;
  }

  /** Without a path: add /readyz or /healthz. */
  get healthUrl(): string {
    return `http://127.0.0.1:${this.#port("health")}`;
  }

  /** Ends in /metrics. */
  get metricsUrl(): string {
    return `http://127.0.0.1:${this.#port("metrics")}/metrics`;
  }

  /** Undefined unless running. */
  get webhookPort(): number | undefined {
    return this.#active ? this.#ports?.webhook : undefined;
  }

  /** All output of all runs. */
  logs(): string {
    return this.#logs;
  }

  async start(options: ProviderStartOptions = {}): Promise<void> {
    if (this.#active) throw new Error(`provider-${this.family} is already running.`);
    this.#active = true;
    this.#lastOptions = options;
    const ended = (): void => {
      this.#active = false;
      this.#pid = undefined;
    };
    let attempts = 0;
    this.#run = retryOnPortClash(async () => {
      if (attempts++ > 0 || !this.#ports) {
        this.#ports = { webhook: await freePort(), metrics: await freePort(), health: await freePort() };
      }
      return this.#launch(options);
    });
    try {
      const { pid, exited } = await this.#run;
      this.#pid = pid;
      void exited.then(ended);
    } catch (error) {
      ended();
      throw error;
    }
  }

  /** SIGTERM. Resolves to the exit code, which is null if it had to be killed or never ran. */
  async stop(): Promise<number | null> {
    return (await (await this.#lastRun())?.stop())?.code ?? null;
  }

  /** SIGKILL. */
  async kill(): Promise<void> {
    await (await this.#lastRun())?.kill();
  }

  /** Stops it if it runs, and starts it with the options of its last start unless others are given. */
  async restart(options = this.#lastOptions): Promise<void> {
    await this.stop();
    await this.start(options);
  }

  /** Waits for the latest run to end, by whatever cause. */
  async exited(): Promise<Exit | undefined> {
    return (await this.#lastRun())?.exited;
  }

  /** A start that failed has told its caller why, and has left no process. */
  async #lastRun(): Promise<RunningProcess | undefined> {
    return this.#run?.catch(() => undefined);
  }

  #port(name: keyof Ports): number {
    if (!this.#ports) throw new Error(`provider-${this.family} has no ports until it is started.`);
    return this.#ports[name];
  }

  async #launch(options: ProviderStartOptions): Promise<RunningProcess> {
    const { args = [], env, kubeconfig, node, waitForReady = true } = options;
    const setting = this.#setting;
    setting.signal.throwIfAborted();
    return startProcess({
      name: `provider-${this.family}`,
      command: node?.command ?? process.execPath,
      args: [
        ...(node?.flags ?? []),
        setting.builds.bundle(this.family),
        ...["--certs-dir", setting.certsFolder],
        ...["--webhook-host", "127.0.0.1"],
        ...["--webhook-port", String(this.#port("webhook"))],
        ...["--metrics-bind-address", `127.0.0.1:${this.#port("metrics")}`],
        ...["--health-probe-bind-addr", `127.0.0.1:${this.#port("health")}`],
        ...setting.args,
        ...args,
      ],
      cwd: setting.home,
      env: {
        HOME: setting.home,
        KUBECONFIG: kubeconfig ?? (await setting.kubeconfigFor(this.user)),
        POD_NAMESPACE: PROVIDER_NAMESPACE,
        AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
        ...standInEnvironment(setting.awsEndpoint),
        ...env,
      },
      ready: waitForReady ? () => answersOk(`${this.healthUrl}/readyz`) : undefined,
      signal: setting.signal,
      onOutput: (text) => {
        this.#logs += text;
        setting.onOutput?.(this.family, text);
      },
      onCrash: setting.onCrash,
    });
  }
}
