/** The real reconciler over the real mapper, on a virtual clock, against a service that the test scripts. */
import { type AwsConnector, AwsError, isRead } from "@hawser/aws";
import { type BoundKind, managedKind, ParentLocks } from "@hawser/binding";
import { createMetrics, type Fields, parseOptions, peerRecord } from "@hawser/runtime";
import { onTestFinished } from "vitest";
import { clientOf } from "../world/client.ts";
import { startReplica } from "../world/replica.ts";
import { type ManifestParts, World } from "../world/world.ts";

export const MINUTE = 60_000;
export const PAST_A_POLL = 11 * MINUTE;
export const READY = { Ready: "Available", Synced: "ReconcileSuccess" };

export const refusal = (code = "InvalidParameterValue", detail = "no") =>
  new AwsError({ code, detail, class: code === "AccessDenied" ? "denied" : "refused", outcome: "none" });

export const timeout = () =>
  new AwsError({ code: "Timeout", detail: "no answer", class: "transient", outcome: "unknown" });

/** By operation. One that is left out succeeds, with an empty response. */
export type Script = Record<string, (input: any) => unknown>;

export class Scripted extends World {
  readonly key = { name: "thing" };
  readonly script: Script;
  /** Every write that was sent, as `{ [operation]: input }`. */
  writes: any[] = [];
  readonly #bound: BoundKind;

  constructor({ config, table }: BoundKind, script: Script = {}) {
    super({ kind: "Api" });
    onTestFinished(() => this.close());
    this.script = script;
    const versions = { cluster: "v1beta1", namespaced: "v1beta1" };
    this.#bound = { config, table: { ...table, family: "sim", kind: "Api", plural: "apis", versions } };
    this.restart();
  }

  protected answer(operation: string, input: any): unknown {
    if (!isRead(operation)) this.writes.push({ [operation]: JSON.parse(JSON.stringify(input)) });
    return structuredClone(this.script[operation]?.(input) ?? {});
  }

  restart() {
    this.replicas.at(-1)?.kill();
    const client = clientOf(this.store, { name: "replica", keepWatchesOpen: true, latency: () => 2 });
    const session = {
      partition: "aws",
      accountId: () => Promise.resolve("111111111111"),
      admit: () => Promise.resolve(),
      // A dead process makes no call.
      call: (operation, input) =>
        client.killed ? new Promise(() => undefined) : Promise.resolve().then(() => this.answer(operation, input)),
    };
    const connector = { connect: () => Promise.resolve(session) } as unknown as AwsConnector;
    const host = { metrics: createMetrics(), options: parseOptions([], {}) };
    this.replicas.push(startReplica(client, managedKind(this.#bound, connector, host, new ParentLocks())));
  }

  get operations() {
    return this.writes.flatMap(Object.keys);
  }

  /** By type: the reason, and after a colon the message if there is one. */
  get conditions(): Record<string, string> {
    const conditions = this.peek(this.key)?.status?.conditions ?? [];
    return Object.fromEntries(conditions.map((c) => [c.type, c.message ? `${c.reason}: ${c.message}` : c.reason]));
  }

  get spec() {
    return this.peek(this.key)!.spec.forProvider;
  }

  get status() {
    return this.peek(this.key)!.status!.atProvider!;
  }

  get record() {
    return peerRecord(this.peek(this.key)!)!;
  }

  told(reason: string) {
    return this.store.events.filter((event) => event.reason === reason).map(({ message }) => message);
  }

  wait(ms = 5 * MINUTE) {
    return this.clock.run(ms);
  }

  apply(forProvider: Fields = {}, parts: ManifestParts = {}, ms?: number) {
    this.create(this.key, { forProvider, ...parts });
    return this.wait(ms);
  }

  /** Creates the object and its resource, and forgets the writes that it took. */
  async given(forProvider?: Fields, parts?: ManifestParts) {
    await this.apply(forProvider, parts);
    this.writes = [];
  }

  edit(forProvider: Fields, ms?: number) {
    this.patch(this.key, { spec: { forProvider } });
    return this.wait(ms);
  }

  annotate(annotations: Record<string, string | null>) {
    this.patch(this.key, { metadata: { annotations } });
    return this.wait();
  }

  remove(ms?: number) {
    this.delete(this.key);
    return this.wait(ms);
  }
}
