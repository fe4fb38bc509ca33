import { isConflict, isNotFound, type OwnerReference } from "@hawser/kube";
import { type Fields, mergePatchOf, messageOf } from "../../json.ts";
import { FINALIZER, hasFinalizer, type ManagedObject } from "../object.ts";
import { restoreLostRecord, type UncopiedRecord, uncopiedRecordOf } from "../ownership/lost-record.ts";
import { readRecord, type ResourceRecord, writeRecord } from "../ownership/record.ts";
import { StaleObject, StepError } from "./outcome.ts";
import type { Environment } from "./pass.ts";

const SAVE_TRIES = 5;

/** The status is never edited in a draft, so it needs no copy. Through JSON is faster than `structuredClone`. */
const copyOf = ({ status, ...editable }: ManagedObject): ManagedObject => ({
  ...(JSON.parse(JSON.stringify(editable)) as ManagedObject),
  ...(status && { status }),
});

/** An object and the edits to it, which gather here so that a pass needs few writes. Every write is conditional. */
export class Draft {
  readonly #env: Environment;
  #stored: ManagedObject;
  #object: ManagedObject;
  #record: ResourceRecord | undefined;
  #lastRecord: UncopiedRecord | undefined;

  /** `lastRecord` is the annotation as this process last saw it, in case the object has lost it since. */
  constructor(env: Environment, stored: ManagedObject, lastRecord?: UncopiedRecord) {
    this.#env = env;
    this.#stored = stored;
    this.#object = copyOf(stored);
    this.#lastRecord = lastRecord;
  }

  /** The object as the API server last showed it. */
  get stored(): ManagedObject {
    return this.#stored;
  }

  /** The object as we want it stored. */
  get object(): ManagedObject {
    return this.#object;
  }

  get record(): Readonly<ResourceRecord> {
    return this.#record ?? {};
  }

  /** False until the object has a record of its own, or needs one. */
  get hasRecord(): boolean {
    return this.#record !== undefined;
  }

  get isDeleting(): boolean {
    return this.#stored.metadata.deletionTimestamp !== undefined;
  }

  get createdAt(): number {
    return Date.parse(this.#stored.metadata.creationTimestamp ?? "");
  }

  get owner(): OwnerReference {
    const { apiVersion, kind, metadata } = this.#stored;
    return { apiVersion, kind, name: metadata.name, uid: metadata.uid ?? "" };
  }

  /** The merge patch that would store the draft, if it differs. */
  get edits(): Fields | undefined {
    const editable = ({ metadata, spec }: ManagedObject): Fields => ({ metadata, spec });
    return mergePatchOf(editable(this.#stored), editable(this.#object));
  }

  /** Throws if the record is damaged. Returns true if it had been lost, and is now back in the draft. */
  loadRecord(): boolean {
    this.#record = readRecord(this.#object).own;
    if (this.#record) return false;
    this.#record = restoreLostRecord(this.#object, this.#lastRecord);
    if ((this.record.id ?? this.record.attempt) !== undefined) this.addFinalizer();
    return this.hasRecord;
  }

  /** Changes the draft's record. An undefined part is removed. */
  note(parts: ResourceRecord): void {
    this.#record = { ...this.#record, ...parts };
    writeRecord(this.#object, this.#record);
  }

  /** Kubernetes takes no new finalizer on an object that is being deleted. */
  addFinalizer(): void {
    const { metadata } = this.#object;
    if (this.isDeleting || hasFinalizer(this.#object)) return;
    metadata.finalizers = [...(metadata.finalizers ?? []), FINALIZER];
  }

  removeFinalizer(): void {
    const { metadata } = this.#object;
    metadata.finalizers &&= metadata.finalizers.filter((name) => name !== FINALIZER);
  }

  /** Stores the draft, if it differs, on condition that nobody else has written since we read the object. */
  async save(): Promise<void> {
    const patch = this.edits;
    if (patch) await this.#write(patch);
  }

  /** As `save`, but finds out that the object has changed even with nothing to store: for before a write to AWS. */
  async confirm(): Promise<void> {
    if (this.edits) return this.save();
    const current = await this.#fetch();
    if (current?.metadata.resourceVersion !== this.#stored.metadata.resourceVersion) {
      throw new StaleObject("the object has changed");
    }
  }

  async saveStatus(patch: Fields): Promise<void> {
    await this.#write({ status: patch }, "status");
  }

  /** Applies `edit` and saves, again on the latest object after any failure. Resolves to false if the object is gone. */
  async persist(edit: () => void): Promise<boolean> {
    for (let tries = 1; ; tries++) {
      try {
        if (tries > 1 && !(await this.#reload())) return false;
        edit();
        await this.save();
        return true;
      } catch (error) {
        if (tries === SAVE_TRIES) throw error;
        this.#env.log.debug("saving the outcome of a create again", { error: messageOf(error) });
        if (!(error instanceof StaleObject)) await this.#env.clock.sleep(100 * tries);
      }
    }
  }

  async #reload(): Promise<boolean> {
    const current = await this.#fetch();
    if (!current || current.metadata.uid !== this.#stored.metadata.uid) return false;
    this.#lastRecord = uncopiedRecordOf(this.#stored, this.#lastRecord);
    this.#take(current);
    this.loadRecord();
    return true;
  }

  #fetch(): Promise<ManagedObject | undefined> {
    return this.#env.client.get<ManagedObject>(this.#env.resource, this.#stored.metadata);
  }

  async #write(patch: Fields, subresource?: "status"): Promise<void> {
    const { client, resource } = this.#env;
    const { metadata } = this.#stored;
    const conditional = {
      ...patch,
      metadata: { ...(patch.metadata as Fields | undefined), resourceVersion: metadata.resourceVersion },
    };
    try {
      this.#take(
        await client.mergePatch<ManagedObject>(resource, metadata, conditional, subresource && { subresource }),
      );
    } catch (error) {
      if (isConflict(error) || isNotFound(error)) throw new StaleObject("the object has changed", { cause: error });
      throw new StepError("save", error);
    }
  }

  #take(current: ManagedObject): void {
    Reflect.deleteProperty(current.metadata, "managedFields");
    this.#stored = current;
    this.#object = copyOf(current);
  }
}
