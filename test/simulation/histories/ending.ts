/** What must hold once the faults are over and everything has come to rest. */
import { SECRETS } from "@hawser/kube";
import { conditionOf, isTrue, type ManagedObject, peerRecord } from "@hawser/runtime";
import { type CloudResource, stateOf } from "../world/cloud.ts";
import { MODELS } from "../world/models.ts";
import { limitBetween } from "./excuses.ts";
import { accountOf, isObserver, isSameName, type Life, nameOf } from "./ledger.ts";
import { LAST_LOOK_MS, type Limit, SETTLE_MS } from "./limits.ts";
import { passwordRefOf, secretsOf } from "./people.ts";
import { names } from "./referee.ts";
import type { Run } from "./run.ts";

/** Reasons to stop that need a person, and that are taken at their word. */
const OTHER_REASONS = [
  "did not create it",
  "bears this object's tags",
  "cannot be changed",
  "cannot determine creation",
  "names no resource",
  "no room",
  "annotations: Too long",
  "never generated again",
  "being terminated",
  "is controlled by",
];

export function judgeEnding(run: Run): void {
  const { world, ledger } = run;
  const resources = world.cloud.live().filter((each) => stateOf(each) !== "deleting");
  for (const resource of resources.filter(({ createdBy }) => createdBy !== "hand")) {
    judgeResource(run, resource);
    if (resource.password !== undefined) judgePassword(run, resource);
  }
  for (const object of world.objects()) judgeObject(run, object, ledger.lifeOf(object.metadata.uid)!);
  for (const { message, fields } of world.replicas.flatMap(({ errors }) => errors)) {
    // These two are how a provider says that a write to Kubernetes failed, and that an object went in mid-create.
    if (/connection was reset/.test(String(fields?.error)) || message.includes("object is gone")) continue;
    run.flag({ invariant: "stall", message: `logged "${message}": ${JSON.stringify(fields)}` });
  }
  const said = JSON.stringify([world.store.events, world.objects().map(({ status }) => status)]);
  const leaked = [...run.sentPasswords].find((password) => said.includes(password));
  if (leaked) run.flag({ invariant: "leak", message: `a status or an event has the password ${leaked}` });
}

/** A resource that an object made is some object's, or was left on purpose, or is reported. */
function judgeResource(run: Run, resource: CloudResource): void {
  const { world, ledger } = run;
  const isRecordedBy = (object: ManagedObject) => {
    const recorded = ledger.recordedBy(object);
    return recorded && isSameName(recorded, resource);
  };
  if (world.objects().some(isRecordedBy)) return;
  const { maker, sentAt } = ledger.origins.get(resource)!;
  const lives = ledger.lives.filter((life) => life.held.has(resource) || life === maker);
  if (lives.some(({ abandonedAt }) => abandonedAt >= sentAt - LAST_LOOK_MS)) return;
  const warnings = world.replicas
    .flatMap((replica) => replica.warnings)
    .filter(({ reason }) => /Left|NeedsAttention/.test(reason));
  if (warnings.some(({ message }) => message.includes(resource.id))) return;
  // The search for a twin ends before its object does.
  if (!maker.gone && maker.deletedAt !== undefined && peerRecord(maker.object)?.twinSearch) return;
  // An object that cannot tell whether it made it, or cannot look, stops and says so.
  const said = conditionOf(maker.object, "Synced")?.message ?? "";
  if (!maker.gone && /cannot determine creation result|now leads to account/.test(said)) return;

  const isLate = resource.visibleAt > sentAt + SETTLE_MS;
  const showsMaker = ["token", "key"].includes(MODELS[world.kind].recovery);
  let limit: Limit | undefined = lives.map((life) => run.limitOf(life)).find(Boolean);
  if (isLate && !showsMaker && maker.object.metadata.deletionTimestamp) limit = "late-create-after-deletion";
  const invariant = maker.gone ? "orphan" : "duplicate";
  run.flag({
    invariant,
    limit,
    message: `no object has ${resource.id} in ${resource.region}, made by ${nameOf(maker.object)}`,
  });
}

function judgePassword(run: Run, resource: CloudResource): void {
  const { world, ledger } = run;
  const encoded = Buffer.from(resource.password!).toString("base64");
  const isStored = world.store.entries(SECRETS).some(({ text }) => text.includes(encoded));
  const { maker, sentAt } = ledger.origins.get(resource)!;
  if (!isStored) {
    const isLate = resource.visibleAt > sentAt + SETTLE_MS && maker.gone && MODELS[world.kind].recovery === "name";
    const limit = ledger.destroyedPasswords.has(resource.password!)
      ? "last-copy-removed"
      : isLate
        ? "late-create-after-deletion"
        : run.limitOf(maker);
    run.flag({ invariant: "password", limit, message: `no Secret has the password of ${resource.id}` });
  }

  // An object that made the resource and says that all is well must be right about its password.
  const { object } = maker;
  const record = peerRecord(object);
  if (maker.gone || !isTrue(object, "Synced") || isObserver(object) || record?.created === undefined) return;
  if (ledger.recordedBy(object) !== resource || record.adopted !== undefined || object.metadata.deletionTimestamp)
    return;
  const ref = passwordRefOf(object)!;
  const published = secretsOf(object)[1] && world.secret(secretsOf(object)[1]!)?.password;
  if ([world.secret(ref)?.[ref.key], published ?? resource.password].some((value) => value !== resource.password)) {
    const message = `${nameOf(object)} is Synced, and its Secrets do not have the password of ${resource.id}`;
    run.flag({ invariant: "password", limit: run.limitOf(maker), message });
  }
}

function judgeObject(run: Run, object: ManagedObject, life: Life): void {
  const { ledger } = run;
  const resource = ledger.recordedBy(object);
  const stall = (message: string) =>
    run.flag({
      invariant: "stall",
      limit: run.limitOf(life) ?? (resource && ledger.disturbed.get(resource)),
      message: `${nameOf(object)} ${message}`,
    });
  const synced = conditionOf(object, "Synced");
  if (synced?.status === "False") {
    if (!isGoodReason(run, object, synced.message ?? "")) stall(`is stuck on "${synced.message}"`);
    return;
  }
  const awaited = objectNamedIn(
    run,
    /Waiting for \w+ "(.+?)", which also names/,
    conditionOf(object, "Ready")?.message ?? "",
  );
  if (awaited && conditionOf(awaited, "Synced")?.status === "False") return;
  if (!isTrue(object, "Ready") || object.metadata.deletionTimestamp) {
    stall(`is neither Ready nor gone: ${JSON.stringify(object.status?.conditions)}`);
    return;
  }
  if (isObserver(object) || MODELS[run.world.kind].recovery === "setting") return;
  if (!resource || stateOf(resource) !== "ready") {
    stall("is Ready, and its resource is not");
    return;
  }
  const holder = ledger.holders.get(resource);
  if (holder && holder !== life) {
    const message = `${nameOf(object)} is Ready on ${resource.id}, which ${nameOf(holder.object)} holds`;
    const limit = limitBetween(run, life, holder, resource);
    run.flag({ invariant: "trespass", limit, message });
  }
  if (resource.size !== object.spec.forProvider.size && !isTrue(object, "Warning"))
    stall("is Ready, and its edit never arrived");
  if (life.recreated === resource && !isTrue(object, "Recreated")) {
    run.flag({
      invariant: "data",
      limit: run.limitOf(life),
      message: `${nameOf(object)} does not say that it made ${resource.id} again`,
    });
  }
}

function objectNamedIn({ world }: Run, pattern: RegExp, message: string): ManagedObject | undefined {
  const name = pattern.exec(message)?.[1];
  return world.objects().find((other) => nameOf(other).replace(/^\//, "") === name);
}

/** Whether the message is one that needs a person, and is true. */
function isGoodReason(run: Run, object: ManagedObject, message: string): boolean {
  const { ledger } = run;
  const named = (pattern: RegExp) => objectNamedIn(run, pattern, message);
  const own = ledger.recordedBy(object);
  const holder = named(/is held by \w+ "(.+?)"/);
  if (holder) return holder !== object && !isObserver(holder);
  const successor = named(/because \w+ "(.+?)".* is waiting to take it over/);
  if (successor) return own !== undefined && (names(successor, own) || ledger.recordedBy(successor) === own);
  if (/no longer exists|is not the one that this object held/.test(message)) return !own || stateOf(own) === "gone";
  if (message.includes("external resource does not exist")) return isObserver(object);
  if (message.includes("now leads to account")) return peerRecord(object)?.account !== accountOf(object);
  if (message.includes("has deletion protection")) return own?.deletionProtection === true;
  return OTHER_REASONS.some((reason) => message.includes(reason));
}
