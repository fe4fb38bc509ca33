/** What a pass does with a resource that exists. */
import { pickBy } from "../../json.ts";
import { addDefaultTags, hasDefaultTags } from "../inputs/default-tags.ts";
import { desiredWithSecrets, recogniseHeldSecrets } from "../inputs/secret-inputs.ts";
import { awaitedBy, patienceFor, type Comparison, type ComparisonInput, type Observation, refusalOf } from "../kind.ts";
import { issuedNotices } from "../recovery/issued.ts";
import { clearLeftovers } from "../recovery/leftovers.ts";
import { recoveryOf } from "../recovery/strategies.ts";
import { publishConnection } from "../status/connection.ts";
import { followDeferredSecrets } from "../status/deferred-secrets.ts";
import { create } from "./create.ts";
import { finish, SETTLED, waitFor } from "./finish.ts";
import { giveWay, lateInitialize } from "./late-init.ts";
import { aside, combine, type Findings, proceed, type Result, step } from "./outcome.ts";
import { emit, type Pass } from "./pass.ts";
import { reboot, rebootNotices, waiveReboot, wantsReboot } from "./reboot.ts";
import type { Task } from "./reconcile.ts";
import { describeStuck, fieldsOf, type Stuck, update } from "./update.ts";

/** A resource, and how it stands against the spec. */
interface Compared {
  observed: Observation;
  input: ComparisonInput;
  comparison: Comparison;
}

export async function maintain(pass: Pass, task: Task, observed: Observation, batched: boolean): Promise<Result> {
  const { draft } = pass;
  const { policies, external, specProblems } = task;
  const updates = mayUpdate(pass, task);
  draft.addFinalizer();
  // Adding these tags to an adopted resource would make adopting it a write.
  if (!policies.observeOnly && (draft.record.created !== undefined || hasDefaultTags(pass))) addDefaultTags(pass);

  const secrets = await step("initialize", () => desiredWithSecrets(pass, updates ? "maintain" : "read"));
  if (updates) await step("observe", () => recogniseHeldSecrets(pass, external, observed, secrets.desired));
  const { applied, creating } = draft.record;
  const mayCopy = policies.lateInitialize;
  const input: ComparisonInput = { desired: secrets.desired, applied, creating: creating !== undefined, mayCopy };
  if (creating || !applied) waiveReboot(pass);
  const comparison = specProblems.length === 0 ? external.compare(observed, input) : undefined;
  const writes = comparison && ((updates && differs(comparison)) || wantsReboot(pass, task));
  if (writes && batched) return { outcome: { is: "unconfirmed" } };
  if (comparison) draft.note({ applied: comparison.applied });
  if (updates && comparison && !applied) await warnOfOverwrite(pass, observed, comparison);
  if (updates && comparison?.remarks?.length) {
    // Once the record is stored the edit is no longer news, so it is told once.
    await draft.save();
    await emit(pass, "Warning", "EditHadNoEffect", comparison.remarks.join("; "));
  }

  const refusals = updates ? [...specProblems, ...secrets.missing, ...(comparison?.refusals ?? [])] : [];
  const compared: Findings = {
    differences: comparison?.differences,
    failedRollouts: comparison && (comparison.failedRollouts ?? []),
    notices: [...secrets.notices, ...(comparison?.notices ?? [])],
    problems: refusals.map((message) => ({ step: "update", message })),
  };
  const published = await aside("publish", async () => {
    await publishConnection(pass, observed, input.desired);
    const deferred = followDeferredSecrets(pass, observed, input.desired);
    return { ...deferred, notices: await issuedNotices(pass) };
  });
  const cleared = await aside("delete", () => clearLeftovers(pass, external, policies));

  return proceed([rebootNotices(pass, task), published, cleared].reduce(combine, compared), async () => {
    const unready = waitFor(pass, observed, ["creating", "busy", "deleting"]);
    if (unready) return unready;
    if (!comparison) return SETTLED;
    return proceed({ upToDate: !differs(comparison) }, () => converge(pass, task, { observed, input, comparison }));
  });
}

const MAX_SHOWN = 200;
const shortened = (text: string): string => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);

/** A namesake is adopted with nobody asking, and a put keeps nothing of what it replaces, so the event has that. */
async function warnOfOverwrite(
  pass: Pass,
  { externalName }: Observation,
  { differences = [] }: Comparison,
): Promise<void> {
  const { kind } = pass.env;
  const replaced = differences.filter(({ action }) => action === "Update");
  if (!kind.upserts || !recoveryOf(kind).namedByUser || replaced.length === 0) return;
  await pass.draft.save();
  const values = replaced.map(({ field, actual = "unset" }) => `${field} (was ${shortened(actual)})`).join(", ");
  const message = `${externalName} was already there, and is adopted. The spec overwrites its ${values}`;
  await emit(pass, "Warning", "OverwritingExternalResource", message);
}

/** Finishing a create is part of the create, whatever the policies say of updates. */
const mayUpdate = ({ draft }: Pass, { policies }: Task): boolean =>
  policies.update || (draft.record.creating !== undefined && policies.create);

const differs = ({ changes, revised }: Comparison): boolean => changes.length + revised.length > 0;

async function converge(pass: Pass, task: Task, compared: Compared): Promise<Result> {
  const { policies, external } = task;
  const { observed, input, comparison } = compared;
  const { changes, revised } = comparison;
  if (policies.lateInitialize && !input.creating) lateInitialize(pass, external, observed, input, comparison);
  const followed = await followCopies(pass, task, compared, (field) => !fieldsOf(changes).includes(field));
  if (followed) return followed;
  const revises = policies.update && revised.length > 0;
  if (revises && !input.creating) return step("update", () => create(pass, task, observed));

  // A revision that has to wait for the create to end is due straight after it.
  return proceed(revises ? { wakeBy: pass.env.clock.now() } : {}, async () => {
    if (!mayUpdate(pass, task) || changes.length === 0) return conclude(pass, task, compared, false);
    const result = await step("update", () => update(pass, external, observed, input, changes));
    return "stuck" in result ? goOnWithout(pass, task, compared, result) : result;
  });
}

/** Has the chosen copies give way. Resolves to nothing if none of them differs from the resource. */
async function followCopies(
  pass: Pass,
  { external }: Task,
  { observed, input, comparison }: Compared,
  isChosen: (field: string) => boolean,
): Promise<Result | undefined> {
  const live = pickBy(comparison.outdatedCopies ?? {}, (_value, field) => isChosen(field));
  if (Object.keys(live).length === 0 || observed.state === "failed") return undefined;
  await giveWay(pass, external, observed, input, live);
  return { outcome: { is: "acted" } };
}

/** Stuck changes are reported, and keep a working resource from nothing unless they protect its data or access. */
async function goOnWithout(pass: Pass, task: Task, compared: Compared, { stuck }: Stuck): Promise<Result> {
  const { draft, env } = pass;
  const lost = stuck.filter(({ error, unsettled }) => unsettled ?? refusalOf(error) === "value");
  const lostFields = fieldsOf(lost.flatMap(({ changes }) => changes));
  const followed = await followCopies(pass, task, compared, (field) => lostFields.includes(field));
  if (followed) return followed;

  const problem = { step: "update", message: describeStuck(stuck) } as const;
  const [awaits] = stuck.map(({ error }) => awaitedBy(error));
  const passes = awaits !== undefined && stuck.every(({ error }) => awaitedBy(error) !== undefined);
  const failed: Result = {
    outcome: { is: "failed", ...problem, ...(passes && { awaits, patienceMs: patienceFor(stuck[0]?.error) }) },
  };
  if (stuck.some(({ error }) => refusalOf(error) === "state")) return failed;
  if (compared.input.creating) {
    if (stuck.some(({ changes }) => changes.some(({ neededForReady }) => neededForReady))) return failed;
    // What a new resource depends on, such as a role, may take a moment to reach the service.
    const lastsBy = (draft.record.updating?.since ?? 0) + env.options.settleMs;
    if (env.clock.now() < lastsBy) return { ...failed, wakeBy: lastsBy };
  }
  const rest = await proceed({}, () => conclude(pass, task, compared, true));
  return rest.outcome.is === "settled" ? { ...rest, ...failed } : combine({ problems: [problem] }, rest);
}

/** Ends the create or update that is under way. A reboot comes after it, and so makes its changes take effect. */
async function conclude(pass: Pass, task: Task, compared: Compared, stuck: boolean): Promise<Result> {
  const { observed, input, comparison } = compared;
  const finishing = { observed, input, imminent: comparison.imminent ?? [], stuck };
  const finished = await step(input.creating ? "create" : "update", () => finish(pass, task, finishing));
  if (finished.outcome.is !== "settled" || !wantsReboot(pass, task)) return finished;
  return proceed(finished, () => step("update", () => reboot(pass, task, observed)));
}
