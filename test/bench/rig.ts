/** The servers of one run, and the objects at rest in them. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SECRETS } from "@hawser/kube";
import { isTrue } from "@hawser/runtime";
import { pointAtStandIn, PROVIDER_NAMESPACE, type Sandbox, startSandbox } from "@hawser/sandbox";
import { until } from "@hawser/testkit";
import { ensureEnvironment } from "@hawser/toolchain";
import { PINS } from "../../packages/packaging/src/runtime/pins.ts";
import { getRaw } from "./api-server.ts";
import { range } from "./arithmetic.ts";
import { askerOf, entriesAt, type Model, objectsAt, recordModel, USAGE } from "./model.ts";
import type { KindName, Options } from "./options.ts";
import { withProvider } from "./provider.ts";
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

export class Rig {
  readonly options: Options;
  readonly sandbox: Sandbox;
  readonly replay: Replay;
  /** The Node program that the providers run on. */
  readonly node: string;
  readonly log: Log;
  /** Where the providers find AWS: the stand-in, and later the replay. */
  endpoint: string;
  readonly models = new Map<KindName, Model>();
  readonly #sizes = new Map<KindName, number>();
  readonly #applied: any[] = [];

  private constructor(options: Options, sandbox: Sandbox, replay: Replay, node: string, log: Log) {
    this.options = options;
    this.sandbox = sandbox;
    this.replay = replay;
    this.node = node;
    this.log = log;
    this.endpoint = sandbox.aws.endpoint;
  }

  static async start(options: Options, kinds: KindName[], log: Log, onCrash: (error: Error) => void) {
    const families = kinds.map((kind) => SUBJECTS[kind].family);
    const [sandbox, replay, prefix] = await Promise.all([
      startSandbox({ families, startProviders: false, onCrash }),
      startReplay(options.awsLatencyMs, onCrash),
      ensureEnvironment(NODE, { onProgress: log }),
    ]);
    return new Rig(options, sandbox, replay, nodeIn(prefix), log);
  }

  sizeOf(kind: KindName) {
    return this.#sizes.get(kind) ?? 0;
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
    this.models.set(kind, await recordModel(this.sandbox, kind, manifest));
  }

  /** Empties the cluster, and points the default config at the replay. */
  async leaveStandIn() {
    const { sandbox, replay } = this;
    const usages = await sandbox.client.list(await sandbox.resourceOf(USAGE));
    const secrets = await sandbox.client.list(SECRETS);
    const theirs = secrets.filter(({ metadata }) => metadata.namespace !== PROVIDER_NAMESPACE);
    await erase(sandbox, [...this.#applied, ...usages, ...theirs]);

    const body = await askerOf(this.endpoint)("sts", "/", { method: "POST", body: "Action=GetCallerIdentity" });
    await replay.add([{ kind: "Identity", parent: "", id: "caller", body, managed: false }]);
    this.endpoint = replay.endpoint;
    const config = { apiVersion: "aws.upbound.io/v1beta1", kind: "ProviderConfig", metadata: { name: "default" } };
    await sandbox.apply(pointAtStandIn(config, replay.endpoint));
  }

  /** Adds copies of the model until there are `size`, in the cluster and in the replay. */
  async grow(kind: KindName, size: number) {
    if (this.sizeOf(kind) >= size) return;
    this.log(`Seeding ${size} ${kind}s`);
    const model = this.models.get(kind)!;
    // The API server keeps a cache for each served version, and needs the provider's webhook to fill it.
    await withProvider(this, kind, ["--max-reconcile-rate", "1"], async () => {
      for (let from = this.sizeOf(kind); from < size; from += SEED_BATCH) {
        const indexes = range(from, Math.min(size, from + SEED_BATCH));
        await this.replay.add(indexes.flatMap((index) => entriesAt(model, index)));
        await store(
          this.sandbox,
          indexes.flatMap((index) => objectsAt(model, index)),
        );
      }
      this.log("Waiting for the API server to convert them");
      await this.#untilCached(model, identityAt(kind, size - 1).name);
    });
    this.#sizes.set(kind, size);
  }

  async stop() {
    await Promise.all([this.sandbox.stop(), this.replay.stop()]);
  }

  async #untilCached({ kind, resource: { group, plural } }: Model, name: string) {
    for (const version of exampleFor(kind).bound.config.versions ?? ["v1beta1"]) {
      const path = `/apis/${group}/${version}/${plural}/${name}?resourceVersion=0`;
      const isCached = () => getRaw(this.sandbox, path).catch(() => sleep(1000));
      await until(`the API server to cache ${name} in ${version}`, isCached, LIMIT_MS);
    }
  }
}
