import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { mapValues, messageOf } from "../json.ts";
import { addDefaultTags } from "./default-tags.ts";
import { howToImport } from "./healing.ts";
import type { Applied, CreatePlan, External, Identity, Observation } from "./kind.ts";
import { OWED, Refusal, tookNoEffect } from "./kind.ts";
import { ANNOTATIONS, annotate, externalNameOf, timestamp } from "./object.ts";
import { type Outcome, StaleObject } from "./outcome.ts";
import { holdCreated, withLeftover } from "./ownership.ts";
import type { Pass } from "./pass.ts";
import type { Attempt } from "./record.ts";
import { desiredWithSecrets } from "./secret-inputs.ts";

const SAVE_TRIES = 5;

/** Creates the resource, or a new revision of `replacing`. docs/guarantees.md gives the reasoning in full. */
export async function create(pass: Pass, external: External, replacing?: Observation): Promise<Outcome> {
  if (pass.specProblems.length > 0) throw new Refusal(pass.specProblems.join("; "));
  if (!replacing) addDefaultTags(pass);
  // A generated password is in its Secret before AWS hears of it.
  const { desired, missing } = await desiredWithSecrets(pass, { generate: true });
  if (missing.length > 0) throw new Refusal(missing.join("; "));

  // While an earlier attempt may still land, every attempt carries the same token.
  const earlier = pass.record.attempt;
  const token = earlier?.token ?? randomBytes(16).toString("hex");
  const name = pass.env.kind.recovery === "name" ? externalNameOf(pass.object) : undefined;
  const plan = external.planCreate(desired, token, { ...(name && { name }), ...(replacing && { replacing }) });
  // Before the intent, so that the wait uses up none of the settling time.
  await plan.awaitTurn?.();
  const blocked = await checkKeyIsFree(pass, external, plan, token);
  if (blocked) return blocked;

  const lost = replacing ? undefined : pass.record.id;
  const attempt = await storeIntent(pass, external, plan, token);
  let identity: Identity;
  try {
    // A process that froze after storing its intent may have been given up on by now.
    if (Date.now() - attempt.at > pass.settleMs) throw new Refusal("storing the intent took too long");
    identity = await plan.send();
  } catch (error) {
    await recordFailure(pass, attempt, earlier, error);
    throw error;
  }
  await saveIdentity(pass, attempt, identity);
  if (lost !== undefined) {
    await pass.event(
      "Warning",
      "RecreatedExternalResource",
      `${lost} no longer existed, so a new resource was created`,
    );
  }
  const what = replacing ? `a new revision, ${identity.id}` : identity.externalName;
  await pass.event("Normal", "CreatedExternalResource", `Successfully requested creation of ${what}`);
  return { is: "acted" };
}

/** What holds our key before we create is a stranger's. This is also the only proof that a keyed kind has. */
async function checkKeyIsFree(
  pass: Pass,
  external: External,
  { place, key }: CreatePlan,
  token: string,
): Promise<Outcome | undefined> {
  const { uniqueBy, kind, recovery } = pass.env.kind;
  if (uniqueBy === undefined && recovery !== "key") return undefined;
  const [holder] = await external.search({ place, key });
  if (!holder) return undefined;
  const justShowed = holder.token === token || holder.id === pass.record.id;
  if (justShowed || holder.state === "deleting") {
    const what = justShowed ? "the new resource to appear" : `${holder.externalName} to be deleted and free its name`;
    return { is: "waiting", for: what, since: Date.parse(pass.object.metadata.creationTimestamp ?? "") };
  }
  throw new Refusal(
    `another ${kind} with ${uniqueBy ?? "the id"} "${key ?? ""}" exists, and this object did not create it. ${howToImport(holder)}`,
  );
}

/** The write is conditional, so a stale cache or a second replica loses here, before AWS is called. */
async function storeIntent(pass: Pass, external: External, plan: CreatePlan, token: string): Promise<Attempt> {
  const account = await external.account();
  const { attempt: earlier, name, alias } = pass.record;
  const now = Date.now();
  const attempt: Attempt = {
    token,
    since: earlier?.since ?? now,
    at: now,
    place: plan.place,
    key: plan.key,
    applied: earlier ? agreed(earlier.applied, plan.applied) : plan.applied,
    repeat: earlier && true,
  };
  const given = externalNameOf(pass.object);
  const replaceable = pass.env.kind.recovery !== "name" && given !== undefined && given !== name;
  pass.note({ attempt, account, alias: replaceable ? given : alias });
  if (pass.env.kind.recovery === "name" && given !== name) pass.note({ id: undefined, name: undefined });
  pass.addFinalizer();
  annotate(pass.object, ANNOTATIONS.createPending, timestamp(now));
  await pass.save();
  return attempt;
}

/** Either of two attempts may be the one that lands, so a value on which they differ is owed. */
function agreed(earlier: Applied, later: Applied): Applied {
  return mapValues({ ...earlier, ...later }, (digest, field) => (earlier[field] === later[field] ? digest : OWED));
}

async function recordFailure(
  pass: Pass,
  attempt: Attempt,
  earlier: Attempt | undefined,
  error: unknown,
): Promise<void> {
  const stillOurs = (): boolean => pass.record.attempt?.at === attempt.at;
  // If this is lost, the stored intent is treated as an unknown outcome, which is only slower.
  await persist(pass, () => {
    if (!stillOurs()) return;
    if (tookNoEffect(error)) {
      pass.note({ attempt: earlier });
      annotate(pass.object, ANNOTATIONS.createFailed, timestamp(Date.now()));
    } else {
      // The request may have left at any time until now, so the settling time starts now.
      pass.note({ attempt: { ...attempt, at: Date.now() } });
    }
  }).catch(() => false);
}

/** Saves the id before anything else, whatever the management policies and whoever else is writing. */
async function saveIdentity(pass: Pass, attempt: Attempt, identity: Identity): Promise<void> {
  const saved = await persist(pass, () => {
    const { record } = pass;
    if (record.attempt?.token === attempt.token) holdCreated(pass, record.attempt, identity);
    else if (record.id !== identity.id) {
      // Another replica gave up on this attempt and went on without it.
      pass.note({ leftovers: withLeftover(record, { id: identity.id, place: attempt.place, role: "twin" }) });
    }
  });
  if (saved) return;
  const { name, namespace } = pass.stored.metadata;
  pass.env.host.log.error("created a resource whose object is gone", { name, namespace, id: identity.id });
  throw new StaleObject("the object is gone");
}

/** Applies `edit` and saves, again on the latest object after any failure. Resolves to false if the object is gone. */
async function persist(pass: Pass, edit: () => void): Promise<boolean> {
  for (let tries = 1; ; tries++) {
    try {
      if (tries > 1 && !(await pass.reload())) return false;
      edit();
      await pass.save();
      return true;
    } catch (error) {
      if (tries === SAVE_TRIES) throw error;
      pass.env.host.log.debug("saving the outcome of a create again", { error: messageOf(error) });
      if (!(error instanceof StaleObject)) await sleep(100 * tries, undefined, { signal: pass.signal });
    }
  }
}
