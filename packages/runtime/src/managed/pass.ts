import { isConflict, isNotFound, type OwnerReference, type Resource } from "@hawser/kube";
import type { ObjectStore, SecretStore, Subscriber } from "../cluster/index.ts";
import { recordEvent } from "../cluster/index.ts";
import type { Host } from "../host/index.ts";
import { type Fields, mergePatchOf } from "../json.ts";
import type { Difference, ManagedKind, Observation, Round } from "./kind.ts";
import { FINALIZER, type ManagedObject } from "./object.ts";
import { StaleObject, type Step, StepError } from "./outcome.ts";
import { readRecord, type ResourceRecord, writeRecord } from "./record.ts";

/** What the passes of one controller share. */
export interface Environment {
  host: Host;
  kind: ManagedKind;
  resource: Resource;
  objects: ObjectStore;
  secrets: SecretStore;
}

/** What a controller remembers of an object between passes. Losing it costs reads, never correctness. */
export interface Memory {
  subscriber: Subscriber;
  /** The config that the object's usage is known to name. */
  usage?: string;
  statusWrittenAt: number;
  /** The `inputs` of the last pass, if they left it nothing to do. */
  idleInputs?: string | undefined;
  /** For metrics alone. */
  seen?: boolean;
  settledAt?: number | undefined;
}

/** Why a pass runs now. */
export interface Occasion {
  signal: AbortSignal;
  isUrgent: () => boolean;
  round: Round | undefined;
}

/** The status is never edited in a draft, so it needs no copy. Through JSON is faster than `structuredClone`. */
const draftOf = ({ status, ...editable }: ManagedObject): ManagedObject => ({
  ...(JSON.parse(JSON.stringify(editable)) as ManagedObject),
  ...(status && { status }),
});

/** One look at one object: a draft of it, the record, and what has been learnt so far. */
export class Pass {
  readonly env: Environment;
  readonly memory: Memory;
  readonly signal: AbortSignal;
  readonly occasion: Occasion;
  /** The object as the API server last showed it. */
  stored: ManagedObject;
  /** The object as we want it stored. Edits gather here so that a pass needs few writes. */
  object: ManagedObject;
  /** Undefined until the object has a record of its own, or needs one. */
  #record: ResourceRecord | undefined;

  observed: Observation | undefined;
  /** AWS has said, believably, that there is no resource. */
  absent = false;
  /** `observed` comes from the round's shared answer. */
  observedInRound = false;
  /** A digest of what a routine poll goes by. */
  inputs: string | undefined;
  /** Undefined until the spec has been compared with the resource. */
  differences: Difference[] | undefined;
  upToDate = false;
  /** What is wrong with the spec itself, which stops every create and update. */
  specProblems: string[] = [];
  /** Faults that make the object unsynced without ending the pass. */
  readonly problems: { step: Step; message: string }[] = [];
  /** What the user should know though nothing has failed. */
  readonly notices: string[] = [];
  /** Values that must not appear in a condition, an event or a log. */
  readonly sensitive = new Set<string>();
  backoff = { baseMs: 1000, maxMs: 60_000 };
  /** The latest time at which the next pass should run. */
  wakeBy = Infinity;

  constructor(env: Environment, memory: Memory, stored: ManagedObject, occasion: Occasion) {
    this.env = env;
    this.memory = memory;
    this.signal = occasion.signal;
    this.occasion = occasion;
    this.stored = stored;
    this.object = draftOf(stored);
  }

  get record(): Readonly<ResourceRecord> {
    return this.#record ?? {};
  }

  get hasRecord(): boolean {
    return this.#record !== undefined;
  }

  get isDeleting(): boolean {
    return this.stored.metadata.deletionTimestamp !== undefined;
  }

  get settleMs(): number {
    return this.env.host.options.settleMs;
  }

  get owner(): OwnerReference {
    const { apiVersion, kind, metadata } = this.stored;
    return { apiVersion, kind, name: metadata.name, uid: metadata.uid ?? "" };
  }

  /** The merge patch that would store the draft, if it differs. */
  get edits(): Fields | undefined {
    const editable = ({ metadata, spec }: ManagedObject): Fields => ({ metadata, spec });
    return mergePatchOf(editable(this.stored), editable(this.object));
  }

  loadRecord(): void {
    this.#record = readRecord(this.object).own;
  }

  /** Changes the draft's record. An undefined part is removed. */
  note(parts: ResourceRecord): void {
    this.#record = { ...this.#record, ...parts };
    writeRecord(this.object, this.#record);
  }

  addFinalizer(): void {
    const { metadata } = this.object;
    if (!metadata.finalizers?.includes(FINALIZER)) metadata.finalizers = [...(metadata.finalizers ?? []), FINALIZER];
  }

  wakeAt(time: number): void {
    this.wakeBy = Math.min(this.wakeBy, time);
  }

  /** Stores the draft, if it differs, on condition that nobody else has written since we read the object. */
  async save(): Promise<void> {
    const patch = this.edits;
    if (patch) await this.#write(patch);
  }

  async saveStatus(patch: Fields): Promise<void> {
    await this.#write({ status: patch }, "status");
  }

  /** Drops the draft and starts again from the object as it now is. Resolves to false if it is gone. */
  async reload(): Promise<boolean> {
    const current = await this.env.host.client.get<ManagedObject>(this.env.resource, this.stored.metadata);
    if (!current || current.metadata.uid !== this.stored.metadata.uid) return false;
    this.#take(current);
    this.loadRecord();
    return true;
  }

  async event(type: "Normal" | "Warning", reason: string, message: string): Promise<void> {
    const { host } = this.env;
    const { name, namespace } = this.stored.metadata;
    const safe = this.redact(message);
    host.log[type === "Normal" ? "info" : "warn"](safe, { reason, kind: this.stored.kind, name, namespace });
    await recordEvent(host, this.stored, { type, reason, message: safe });
  }

  redact(message: string): string {
    return [...this.sensitive].reduce((text, secret) => text.replaceAll(secret, "[redacted]"), message);
  }

  async #write(patch: Fields, subresource?: "status"): Promise<void> {
    const { metadata } = this.stored;
    const conditional = {
      ...patch,
      metadata: { ...(patch.metadata as Fields | undefined), resourceVersion: metadata.resourceVersion },
    };
    try {
      const { client } = this.env.host;
      const options = subresource && { subresource };
      this.#take(await client.mergePatch<ManagedObject>(this.env.resource, metadata, conditional, options));
    } catch (error) {
      if (isConflict(error) || isNotFound(error)) throw new StaleObject("the object has changed", { cause: error });
      throw new StepError("save", error);
    }
  }

  #take(current: ManagedObject): void {
    Reflect.deleteProperty(current.metadata, "managedFields");
    this.stored = current;
    this.object = draftOf(current);
  }
}
