import { setTimeout as sleep } from "node:timers/promises";
import { isConflict, type KubeClient, type KubeObject, type ListOptions, type Resource } from "@hawser/kube";
import { asFields, type ManagedObject, mergePatchOf } from "@hawser/runtime";
import { isAbsentKind } from "../absent-kind.ts";
import { describeLocation, type Location } from "./move.ts";

const EDIT_TRIES = 10;
const POLL_MS = 250;

/** The cluster as a move uses it: every edit is conditional, and changes nothing when it is made again. */
export class Cluster {
  readonly client: KubeClient;
  readonly #timeoutMs: number;

  constructor(client: KubeClient, timeoutMs: number) {
    this.client = client;
    this.#timeoutMs = timeoutMs;
  }

  get<T extends KubeObject = ManagedObject>(location: Location): Promise<T | undefined> {
    return this.client.get<T>(location.resource, location);
  }

  /** A kind that the cluster does not serve has no objects. */
  list(resource: Resource, options: ListOptions): Promise<ManagedObject[]> {
    return this.client.list<ManagedObject>(resource, options).catch(async (error: unknown) => {
      if (await isAbsentKind(this.client, resource, error)) return [];
      throw error;
    });
  }

  async require(location: Location): Promise<ManagedObject> {
    return (await this.get(location)) ?? missing(location);
  }

  /** Stores what `change` does to a copy of the object, if there is one. A provider may write too, so it retries. */
  async editIfPresent<T extends KubeObject = ManagedObject>(
    location: Location,
    change: (object: T) => void,
  ): Promise<T | undefined> {
    for (let tries = 1; ; tries++) {
      const stored = await this.get<T>(location);
      if (!stored) return undefined;
      const changed = structuredClone(stored);
      change(changed);
      const patch = mergePatchOf(asFields(stored), asFields(changed));
      if (!patch) return stored;
      const metadata = { ...asFields(patch.metadata), resourceVersion: stored.metadata.resourceVersion };
      try {
        return await this.client.mergePatch<T>(location.resource, location, { ...patch, metadata });
      } catch (error) {
        if (!isConflict(error) || tries === EDIT_TRIES) throw error;
      }
    }
  }

  async edit(location: Location, change: (object: ManagedObject) => void): Promise<ManagedObject> {
    return (await this.editIfPresent(location, change)) ?? missing(location);
  }

  /** Resolves to the object once its provider has done `what`. */
  async waitFor(location: Location, what: string, isDone: (object: ManagedObject) => boolean): Promise<ManagedObject> {
    let object = await this.require(location);
    await this.#until(`${what} ${describeLocation(location)}`, async () =>
      isDone((object = await this.require(location))),
    );
    return object;
  }

  /** Deletes this very object, and no namesake made since. */
  async delete(location: Location, { metadata: { uid } }: KubeObject): Promise<void> {
    await this.client.delete(location.resource, location, { preconditions: { uid } });
  }

  async waitUntilGone(location: Location, { metadata: { uid } }: KubeObject): Promise<void> {
    const isGone = async (): Promise<boolean> => (await this.get(location))?.metadata.uid !== uid;
    await this.#until(`let go of ${describeLocation(location)}`, isGone);
  }

  async #until(what: string, isDone: () => Promise<boolean>): Promise<void> {
    const deadline = Date.now() + this.#timeoutMs;
    while (!(await isDone())) {
      if (Date.now() >= deadline) throw new Error(`no provider has ${what} in ${this.#timeoutMs / 1000}s`);
      await sleep(POLL_MS);
    }
  }
}

function missing(location: Location): never {
  throw new Error(`${describeLocation(location)} no longer exists`);
}

/** Sets annotations, and removes those that are undefined. */
export function setAnnotations({ metadata }: KubeObject, values: Record<string, string | undefined>): void {
  const entries = Object.entries({ ...metadata.annotations, ...values });
  metadata.annotations = Object.fromEntries(
    entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
  );
}
