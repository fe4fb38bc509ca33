/** The servers of one run, and the objects at rest in them. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Family } from "@hawser/catalog";
import { SECRETS } from "@hawser/kube";
import { isTrue } from "@hawser/runtime";
import {
  defaultProviderConfigs,
  PROVIDER_NAMESPACE,
  type Sandbox,
  type SandboxOptions,
  startSandbox,
} from "@hawser/sandbox";
import { until } from "@hawser/testkit";
import { ensureEnvironment } from "@hawser/toolchain";
import { PINS } from "../../packages/packaging/src/runtime/pins.ts";
import { getRaw } from "./api-server.ts";
import { range } from "./arithmetic.ts";
import { askerOf, entriesAt, type Model, objectsAt, recordModel, USAGE } from "./model.ts";
import type { KindName, Options } from "./options.ts";
import { withProvider } from "./provider.ts";
import type { Entry } from "./replay/account.ts";
import { type Replay, startReplay } from "./replay/client.ts";
import { erase, store } from "./storage.ts";
import { exampleFor, identityAt, manifestOf, SUBJECTS } from "./subjects.ts";

/** Only ends a run that would hang. */
export const LIMIT_MS = 20 * 60_000;
const SEED_BATCH = 250;

const nodeIn = (prefix: string) => join(prefix, "bin", "node");
const NODE = {
  name: "node",
  // The image's version, in whichever build suits this machine.
  packages: PINS.amd64.packages.flatMap((pin) => /^nodejs==[^=]+/.exec(pin)?.[0] ?? []),
  size: "300 MB",
  programs: (prefix: string) => [nodeIn(prefix)],
};

export type Log = (text: string) => void;

export const imageNode = async (log: Log) => nodeIn(await ensureEnvironment(NODE, { onProgress: log }));

/** What all parts of a run share. */
export interface Bench {
  options: Options;
  log: Log;
  onCrash: (error: Error) => void;
}

export class Rig {
  readonly options: Options;
  readonly sandbox: Sandbox;
  readonly replay: Replay;
  /** The Node program that the providers run on. */
  readonly node: string;
  readonly log: Log;
  readonly onCrash: Bench["onCrash"];
  /** Where the providers find AWS: the stand-in, and later the replay. */
  endpoint: string;
  readonly models = new Map<KindName, Model>();
  readonly #sizes = new Map<KindName, number>();
  readonly #applied: any[] = [];

  private constructor({ options, log, onCrash }: Bench, sandbox: Sandbox, replay: Replay, node: string) {
    this.options = options;
    this.sandbox = sandbox;
    this.replay = replay;
    this.node = node;
    this.log = log;
    this.onCrash = onCrash;
    this.endpoint = sandbox.aws.endpoint;
  }

  /** Runs `use` on servers of its own, so that no part of a run bears what an earlier part has left. */
  static async with<T>(
    bench: Bench,
    families: readonly Family[],
    use: (rig: Rig) => Promise<T>,
    more: SandboxOptions = {},
  ) {
    const { options, log, onCrash } = bench;
    log("Starting the servers");
    const [sandbox, replay, node] = await Promise.all([
      startSandbox({ families, startProviders: false, onCrash, ...more }),
      startReplay(options.awsLatencyMs, onCrash),
      imageNode(log),
    ]);
    try {
      return await use(new Rig(bench, sandbox, replay, node));
    } finally {
      await Promise.all([sandbox.stop(), replay.stop()]);
    }
  }

  sizeOf(kind: KindName) {
    return this.#sizes.get(kind) ?? 0;
  }

  /** For objects that did not come from `grow`. */
  holds(kind: KindName, size: number) {
    this.#sizes.set(kind, size);
  }

  async applyUntilReady(manifests: any[]) {
    this.#applied.push(...manifests);
    await this.sandbox.apply(manifests);
    for (const manifest of manifests) {
      let object;
      const isReady = async () => {
        object = await this.sandbox.client.get<any>(await this.sandbox.resourceOf(manifest), manifest.metadata);
        return isTrue(object, "Ready") || sleep(200);
      };
      await until(() => `${manifest.metadata.name} to be Ready: ${JSON.stringify(object?.status)}`, isReady, 180_000);
    }
  }

  /** Has the kind's running provider create its example in the stand-in, and keeps that as the model. */
  async createModel(kind: KindName) {
    const manifest = manifestOf(kind, `model-${kind.toLowerCase()}`, this.options.secrets);
    await this.applyUntilReady(exampleFor(kind).needs);
    await this.applyUntilReady([manifest]);
    this.models.set(kind, await recordModel(this.sandbox, kind, manifest, this.endpoint));
  }

  /** Empties the cluster, and points the default configs at the replay. */
  async leaveStandIn() {
    const { sandbox, replay } = this;
    const usages = await sandbox.client.list(await sandbox.resourceOf(USAGE));
    const secrets = await sandbox.client.list(SECRETS);
    const theirs = secrets.filter(({ metadata }) => metadata.namespace !== PROVIDER_NAMESPACE);
    await erase(sandbox, [...this.#applied, ...usages, ...theirs]);

    const body = await askerOf(this.endpoint)("sts", "/", { method: "POST", body: "Action=GetCallerIdentity" });
    await replay.add([{ kind: "Identity", parent: "", id: "caller", body, managed: false }]);
    this.endpoint = replay.endpoint;
    await sandbox.apply(defaultProviderConfigs(replay.endpoint));
  }

  /** Adds copies of the model until there are `size`, in the cluster and in the replay. */
  async grow(kind: KindName, size: number) {
    if (this.sizeOf(kind) >= size) return;
    this.log(`Seeding ${size} ${kind}s`);
    const model = this.models.get(kind)!;
    // The API server keeps a cache for each served version, and needs the provider's webhook to fill it.
    await withProvider(this, SUBJECTS[kind].family, ["--max-reconcile-rate", "1"], async () => {
      const copyAt = (index: number) => ({ objects: objectsAt(model, index), entries: entriesAt(model, index) });
      await this.seed(this.sizeOf(kind), size, copyAt);
      this.log("Waiting for the API server to convert them");
      await this.#untilCached(model, identityAt(kind, size - 1).name);
    });
    this.holds(kind, size);
  }

  async seed(first: number, size: number, copyAt: (index: number) => { objects: any[]; entries: Entry[] }) {
    for (let from = first; from < size; from += SEED_BATCH) {
      const copies = range(from, Math.min(size, from + SEED_BATCH)).map(copyAt);
      await this.replay.add(copies.flatMap(({ entries }) => entries));
      await store(
        this.sandbox,
        copies.flatMap(({ objects }) => objects),
      );
    }
  }

  async #untilCached({ kind, resource: { group, plural } }: Model, name: string) {
    for (const version of exampleFor(kind).bound.config.versions ?? ["v1beta1"]) {
      const path = `/apis/${group}/${version}/${plural}/${name}?resourceVersion=0`;
      const isCached = () => getRaw(this.sandbox, path).catch(() => sleep(1000));
      await until(`the API server to cache ${name} in ${version}`, isCached, LIMIT_MS);
    }
  }
}
