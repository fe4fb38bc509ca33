/** Judges each write as it lands in the cloud. */
import { externalNameOf, type ManagedObject, peerRecord } from "@hawser/runtime";
import type { CloudResource } from "../world/cloud.ts";
import type { LandedWrite } from "../world/door.ts";
import { MODELS, spelt } from "../world/models.ts";
import { limitAgainstHolder, limitAgainstStranger } from "./excuses.ts";
import { accountOf, isObserver, isSameName, type Life, nameOf } from "./ledger.ts";
import { type Invariant, LAST_LOOK_MS, type Limit } from "./limits.ts";
import { passwordRefOf, regionOf } from "./people.ts";
import type { Run } from "./run.ts";

export class Referee {
  readonly #run: Run;
  /** Each password that a resource has had, the latest last. */
  readonly #passwords = new Map<CloudResource, string[]>();

  constructor(run: Run) {
    this.#run = run;
    run.world.door.onWrite((write) => this.#judge(write));
  }

  #judge(write: LandedWrite): void {
    const { call, effect, resource } = write;
    if (!resource || effect === "none") return;
    const life = this.#run.callers.get(call)!;
    const flag = (invariant: Invariant, message: string, limit = this.#run.limitOf(life)) => {
      if (limit) this.#run.ledger.disturbed.set(resource, limit);
      this.#run.flag({ invariant, limit, message: `${nameOf(life.object)} ${message}` });
    };
    if (life.gone && life.limit) this.#run.ledger.disturbed.set(resource, life.limit);

    if (effect === "created") this.#judgeCreate(write, resource, life, flag);
    else this.#judgeRight(write, resource, life, flag);
    if (effect === "deleted") this.#judgeDelete(write, resource, life, flag);
    if (resource.password !== undefined) this.#judgePassword(write, resource, life, flag);
  }

  /** A password changes only to one that a person chose. */
  #judgePassword({ call }: LandedWrite, resource: CloudResource, life: Life, flag: Flag): void {
    const { ledger } = this.#run;
    const [password, earlier = []] = [resource.password!, this.#passwords.get(resource)];
    this.#passwords.set(resource, [...earlier, password]);
    const before = earlier.at(-1);
    if (before === undefined || before === password || ledger.chosenPasswords.has(password)) return;
    if (ledger.origins.get(resource)?.maker !== life || peerRecord(call.caller)?.creating) return;
    let limit = this.#run.limitOf(life);
    if (passwordRefOf(life.object)?.key === "shared") limit = "shared-password-key";
    // It goes back to the last one that it still has.
    else if (earlier.includes(password) && ledger.destroyedPasswords.has(before)) limit = "last-copy-removed";
    flag("password", `changed the password of ${resource.id} unasked`, limit);
  }

  #judgeCreate({ call, at }: LandedWrite, resource: CloudResource, life: Life, flag: Flag): void {
    const { ledger } = this.#run;
    const had = [...life.held].filter(([, until]) => until === Infinity).map(([each]) => each);
    const isTwin = at > call.sentAt + LAST_LOOK_MS && !peerRecord(life.object)?.attempt;
    if (!life.gone && !isObserver(life.object) && !isTwin) ledger.take(life, resource);
    // A new revision is made whether or not the old one has just gone.
    const lookedAt = call.sentAt - (resource.kind === "Revision" ? LAST_LOOK_MS : 0);
    const vanished = had.length > 0 && had.every(({ goneAt = Infinity }) => goneAt <= lookedAt);
    // It cannot miss what it never saw, because another object took that for its own lost create.
    const wasMistaken = (each: CloudResource) =>
      !life.recorded.has(each) && ledger.disturbed.get(each) === "stranger-in-place-of-lost-create";
    const wasKnown = had.some(
      (each) => each.createdAt < call.sentAt - LAST_LOOK_MS && ledger.wasRecorded.has(each) && !wasMistaken(each),
    );
    if (!vanished || !wasKnown || call.operation !== "create") return;
    const said = call.caller.metadata.annotations?.["hawser.dev/recreate"];
    if (said === "false" || (said === undefined && call.caller.spec.forProvider.deletionProtection === true)) {
      flag("data", `made an empty ${resource.id} in place of a protected one`);
    }
    life.recreated = resource;
  }

  /** An update or a delete is the holder's alone. */
  #judgeRight(write: LandedWrite, resource: CloudResource, life: Life, flag: Flag): void {
    const { ledger } = this.#run;
    const { call } = write;
    const holder = ledger.holders.get(resource);
    if (life.mistook === resource) {
      flag("trespass", `sent a ${call.operation} to ${resource.id}, which is a stranger's`);
      return;
    }
    if (holder === life) return;
    const what = `sent a ${call.operation} to ${resource.id}, which ${holder ? nameOf(holder.object) : "a stranger"} holds`;
    if (holder) {
      flag("trespass", what, limitAgainstHolder(this.#run, holder, write, resource, life));
      return;
    }

    // An object that was let go is another life with the same UID.
    const selves = ledger.lives.filter(({ object }) => object.metadata.uid === life.object.metadata.uid);
    const heldUntil = Math.max(...selves.map(({ held }) => held.get(resource) ?? -Infinity));
    const isOldRevision = resource.kind === "Revision" && life.held.has(resource) && !life.gone;
    if (heldUntil >= call.sentAt - LAST_LOOK_MS || isOldRevision || ledger.origins.get(resource)?.maker === life)
      return;
    const justHeld = selves.flatMap(({ held }) =>
      [...held].filter(([, until]) => until >= call.sentAt - LAST_LOOK_MS).map(([each]) => each),
    );
    const namesakes = [...life.held.keys(), ...justHeld].filter(
      (each) => each !== resource && isSameName(each, resource),
    );
    const isFirst = call.operation === "create" || (namesakes.length === 0 && !peerRecord(call.caller)?.created);
    // A setting is always there, so no stranger can be said to hold it.
    const adopts = MODELS[resource.kind].recovery === "setting" || (isFirst && names(call.caller, resource));
    if (!adopts) flag("trespass", what, limitAgainstStranger(this.#run, write, resource, life, namesakes.length > 0));
    // A write that was under way when its object was let go does not make that object a holder again.
    const wasLetGo = life.held.size === 0 && !peerRecord(life.object);
    if (!life.gone && !wasLetGo && !isObserver(life.object) && write.effect !== "deleted") ledger.take(life, resource);
  }

  #judgeDelete({ call }: LandedWrite, resource: CloudResource, life: Life, flag: Flag): void {
    const { ledger, world } = this.#run;
    const lastLook = call.sentAt - LAST_LOOK_MS;
    const isTwin = !ledger.wasRecorded.has(resource);
    const isDeleted = life.object.metadata.deletionTimestamp !== undefined;
    const couldDelete = life.couldDeleteAt >= lastLook || life.abandonedAt < life.couldDeleteAt;
    if (!isTwin && !couldDelete) flag("data", `deleted ${resource.id} with no policy to`);
    if (!MODELS[world.kind].holdsData) return;
    if (!isDeleted) flag("data", `deleted ${resource.id}, and is not being deleted`);
    // A successor that was there before its holder was deleted is always seen. A later one may come too late.
    const seenBy = Math.max(lastLook - this.#run.history.watchLagMs, (life.deletedAt ?? 0) + 1);
    const successor = ledger.lives.find(
      (other) =>
        other !== life &&
        !other.gone &&
        other.since < seenBy &&
        !other.object.metadata.deletionTimestamp &&
        !isObserver(other.object) &&
        other.held.size === 0 &&
        names(other.object, resource),
    );
    if (successor) flag("data", `deleted ${resource.id}, which ${nameOf(successor.object)} was waiting for`);
  }
}

type Flag = (invariant: Invariant, message: string, limit?: Limit) => void;

/** Whether the object's external name, or the name that it has by default, is the resource's. */
export function names(object: ManagedObject, resource: CloudResource): boolean {
  const model = MODELS[resource.kind];
  const name = externalNameOf(object) ?? (model.recovery === "name" ? object.metadata.name : "");
  const isNamed = [resource.id, model.id === "revision" && resource.key].includes(spelt(resource.kind, name));
  return isNamed && regionOf(object) === resource.region && accountOf(object) === resource.account;
}
