/** The verbs that the rows of the reconciler's tables are written in. */
import { ANNOTATIONS, type Fields, peerRecord } from "@hawser/runtime";
import { CloudError, type Creation } from "./world/cloud.ts";
import { type Call, landLate } from "./world/door.ts";
import { MODELS } from "./world/models.ts";
import { type ManifestParts, World, type WorldOptions } from "./world/world.ts";

export const SECOND = 1000;
export const MINUTE = 60_000;
/** Longer than a create with every wait that follows a fault, and shorter than a poll. */
const SETTLED_MS = 5 * MINUTE;

export type Fault = (land: () => unknown, scenario: Scenario) => unknown;

const timeout = () => new CloudError("Timeout", "unknown");

export const faults = {
  refused: () => {
    throw new CloudError("Throttling", "none");
  },
  requestLost: () => {
    throw timeout();
  },
  answerLost: (land) => {
    land();
    throw timeout();
  },
  ignored: () => undefined,
  crashBefore: (_land, scenario) => scenario.restart(),
  crashAfter: (land, scenario) => {
    land();
    scenario.restart();
  },
} satisfies Record<string, Fault>;

export const landsAfter =
  (ms: number): Fault =>
  (land) => {
    landLate(land, ms);
    throw timeout();
  };

export const named = (name: string) => ({ annotations: { [ANNOTATIONS.externalName]: name } });

/** One object, "thing", under one running replica. */
export class Scenario extends World {
  readonly key: { name: string; namespace: string | undefined };
  readonly calls: Call[] = [];
  #strikes: { operation: Call["operation"]; fault: Fault; times: number }[] = [];

  constructor(options: WorldOptions, namespace?: string) {
    super({ ...options, cloud: { latency: () => 10, ...options.cloud } });
    this.key = { name: "thing", namespace };
    this.door.options.intercept = (call, land) => {
      this.calls.push(call);
      const strike = this.#strikes.find(({ operation, times }) => operation === call.operation && times > 0);
      if (!strike) return land();
      strike.times--;
      return strike.fault(land, this);
    };
    this.restart();
  }

  /** The writes that the cloud accepted, such as "create db-1". */
  get writes(): string[] {
    return this.door.writes.map(({ call, resource }) => `${call.operation} ${resource?.id ?? call.target}`);
  }

  /** By type: the reason, and after a colon the message if there is one. */
  get conditions(): Record<string, string> {
    const conditions = this.peek(this.key)?.status?.conditions ?? [];
    return Object.fromEntries(conditions.map((c) => [c.type, c.message ? `${c.reason}: ${c.message}` : c.reason]));
  }

  get record() {
    const object = this.peek(this.key);
    return object && peerRecord(object);
  }

  get resource() {
    return this.cloud.resources[0]!;
  }

  restart(): void {
    this.replicas.at(-1)?.kill();
    this.start({ latency: () => 2, watchLag: () => 5 });
  }

  strike(operation: Call["operation"], fault: Fault, times = 1): void {
    this.#strikes.push({ operation, fault, times });
  }

  byHand(creation: Creation = {}) {
    const keyed = MODELS[this.kind].keyField !== undefined || MODELS[this.kind].recovery === "name";
    return this.cloud.createByHand(this.site(), { ...(keyed && { key: this.key.name }), size: 2, ...creation });
  }

  wait(ms = SETTLED_MS): Promise<void> {
    return this.clock.run(ms);
  }

  apply(parts?: ManifestParts, ms?: number): Promise<void> {
    this.create(this.key, parts);
    return this.wait(ms);
  }

  /** Creates the object and its resource, and forgets the writes that it took. */
  async given(parts?: ManifestParts): Promise<void> {
    await this.apply(parts);
    if (this.conditions.Ready !== "Available") throw new Error(`not Ready: ${JSON.stringify(this.conditions)}`);
    this.door.writes.length = 0;
  }

  edit(forProvider: Fields, ms?: number): Promise<void> {
    this.patch(this.key, { spec: { forProvider } });
    return this.wait(ms);
  }

  annotate(annotations: Record<string, string | null>, ms?: number): Promise<void> {
    this.patch(this.key, { metadata: { annotations } });
    return this.wait(ms);
  }

  remove(ms?: number): Promise<void> {
    this.delete(this.key);
    return this.wait(ms);
  }
}
