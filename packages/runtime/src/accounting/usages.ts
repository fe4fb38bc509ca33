import { isConflict, isForbidden, keyOf, type KubeObject, type ObjectKey, WatchCache } from "@hawser/kube";
import type { Host } from "../host/index.ts";
import { CONFIG_NAME_LABEL, type ConfigKind, usageSelector } from "./kinds.ts";
import { awaitsRelease, UsageReleaser } from "./release.ts";
import { Users } from "./users.ts";

interface Usage extends KubeObject {
  configKey: string;
  owned: boolean;
}

const MAX_LABEL_LENGTH = 63;

const isOwned = ({ metadata }: KubeObject): boolean => metadata.ownerReferences?.some((by) => by.controller) ?? false;

/** A running count of the usages of each config of one kind. */
export class Usages {
  readonly cache: WatchCache<Usage>;
  readonly releaser: UsageReleaser;
  readonly #host: Host;
  readonly #kind: ConfigKind;
  readonly #users: Users;
  readonly #counts = new Map<string, number>();
  /** Those that we have not yet tried to delete. */
  readonly #ownerless = new Set<Usage>();

  constructor(host: Host, kind: ConfigKind, onChange: (configKey: string) => void) {
    this.#host = host;
    this.#kind = kind;
    this.#users = new Users(host.client, kind);
    this.releaser = new UsageReleaser(host, kind.usage);
    this.cache = new WatchCache<Usage>(host.client, kind.usage, {
      log: host.log,
      metadataOnly: true,
      labelSelector: usageSelector(kind),
      timings: { unhealthyAfterMs: host.options.watchUnhealthyAfterMs },
      transform: (usage) => {
        this.#users.learnKindFrom(usage);
        return this.#summarise(usage);
      },
      onChange: (previous, current) => {
        this.#tally(previous, current);
        this.releaser.changed(previous, current);
        for (const usage of [previous, current]) if (usage !== undefined) onChange(usage.configKey);
      },
    });
  }

  count(config: ObjectKey): number {
    return this.#counts.get(keyOf(config)) ?? 0;
  }

  /** Asks the API server, for the one decision that a stale cache must not make. */
  async countNow({ name, namespace }: ObjectKey, signal: AbortSignal): Promise<number> {
    // No usage can carry so long a name in its label, and the server would refuse the selector.
    if (name.length > MAX_LABEL_LENGTH) return 0;
    const options = { namespace, labelSelector: usageSelector(this.#kind, name), metadataOnly: true, signal };
    const usages = (await this.#host.client.list(this.#kind.usage, options)).filter(isOwned).length;
    return usages > 0 ? usages : this.#users.count({ name, namespace }, signal);
  }

  /** No garbage collector removes a usage that lost its owner, as in a restore. Crossplane may not let us either. */
  async deleteOwnerless(configKey: string, signal: AbortSignal): Promise<void> {
    const { client, log } = this.#host;
    for (const usage of this.#ownerless) {
      if (usage.configKey !== configKey) continue;
      this.#ownerless.delete(usage);
      const { uid, resourceVersion } = usage.metadata;
      try {
        await client.delete(this.#kind.usage, usage.metadata, { preconditions: { uid, resourceVersion }, signal });
      } catch (error) {
        const level = isForbidden(error) || isConflict(error) ? "debug" : "warn";
        log[level]("Leaving a usage that has no owner; it is not counted", { key: keyOf(usage.metadata), error });
      }
    }
  }

  #summarise(usage: KubeObject): Usage {
    const { name, namespace, uid, resourceVersion, labels, deletionTimestamp, finalizers, ownerReferences } =
      usage.metadata;
    const config = {
      name: labels?.[CONFIG_NAME_LABEL] ?? "",
      namespace: this.#kind.config.namespaced ? namespace : undefined,
    };
    const forRelease = awaitsRelease(usage.metadata) && { deletionTimestamp, finalizers, ownerReferences };
    const metadata = { name, namespace, uid, resourceVersion, ...forRelease };
    return {
      apiVersion: usage.apiVersion,
      kind: usage.kind,
      metadata,
      configKey: keyOf(config),
      owned: isOwned(usage),
    };
  }

  #tally(previous: Usage | undefined, current: Usage | undefined): void {
    const tried = previous?.owned === false && !this.#ownerless.delete(previous);
    if (current?.owned === false && !tried) this.#ownerless.add(current);
    if (previous?.owned) this.#add(previous.configKey, -1);
    if (current?.owned) this.#add(current.configKey, 1);
  }

  #add(configKey: string, amount: number): void {
    const count = (this.#counts.get(configKey) ?? 0) + amount;
    if (count > 0) this.#counts.set(configKey, count);
    else this.#counts.delete(configKey);
  }
}
