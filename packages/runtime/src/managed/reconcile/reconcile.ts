import { connect } from "../inputs/provider-config.ts";
import { resolveReferences } from "../inputs/references.ts";
import { plainDesired } from "../inputs/secret-inputs.ts";
import type { External } from "../kind.ts";
import { ANNOTATIONS, annotate, externalNameOf } from "../object.ts";
import { secureHold, withdrawClaim } from "../ownership/bidding.ts";
import { replacedMessage } from "../ownership/incarnation.ts";
import { nameLeftInStatus } from "../ownership/lost-record.ts";
import { noteAccountOfWaiter } from "../ownership/successors.ts";
import { refuseIfProtected } from "../ownership/vanished.ts";
import { isPaused, type Policies, policiesOf } from "../policies.ts";
import { secureIssued, withIssuedValues } from "../recovery/issued.ts";
import { clearLeftovers } from "../recovery/leftovers.ts";
import { recoveryOf } from "../recovery/strategies.ts";
import { create } from "./create.ts";
import { finalize } from "./delete.ts";
import { locate } from "./locate.ts";
import { maintain } from "./maintain.ts";
import { aside, combine, isAsBefore, outcomeOf, proceed, type Result, step, StepError } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import { allowForPropagation } from "./propagation.ts";
import { inputsOf } from "./unchanged-poll.ts";

/** One pass: observe, decide, act once. It never sleeps on AWS and never throws. */
export async function reconcile(pass: Pass): Promise<Result> {
  const result = allowForPropagation(pass, await proceed({}, () => prepare(pass)));
  const { outcome } = result;
  if (outcome.is === "stale" || outcome.is === "released" || isAsBefore(outcome)) return result;
  if (outcome.is === "failed" && ["references", "create"].includes(outcome.step)) await noteAccountOfWaiter(pass);
  // What was learnt before a failure, such as a resolved reference or an adopted id, is still worth keeping.
  return pass.draft.save().then(
    () => result,
    (error: unknown) => ({ ...result, outcome: outcomeOf(error) }),
  );
}

async function prepare(pass: Pass): Promise<Result> {
  const { draft, env } = pass;
  const { spec } = draft.object;
  const { enableManagementPolicies } = env.options;
  if (isPaused(draft.object, enableManagementPolicies)) return { outcome: { is: "paused" } };
  const policies = await step("policy", () => policiesOf(spec, enableManagementPolicies));
  if (draft.isDeleting) return finalize(pass, policies);

  await step("initialize", () => initialize(pass));
  const outdatedRefs = await step("references", () => resolveReferences(pass));
  const { problems: specProblems, notices: specNotices } = env.kind.check(plainDesired(pass));
  const notices = [...outdatedRefs, ...specNotices];
  return proceed({ notices }, () =>
    connect(pass, async (external) => {
      const result = await decide(pass, { policies, external, specProblems }, notices);
      const isStopped = result.lacking !== undefined && result.outcome.is === "failed" && !draft.record.attempt;
      // An object that has stopped without a resource still answers for what its earlier creates left.
      return isStopped
        ? combine(await aside("delete", () => clearLeftovers(pass, external, policies)), result)
        : result;
    }),
  );
}

/** What every step has once the object is connected. */
export interface Task {
  policies: Policies;
  external: External;
  /** What is wrong with the spec itself, which stops every create and update. */
  specProblems: string[];
}

async function initialize({ draft, env }: Pass): Promise<void> {
  // Without its finalizer the object could be deleted unnoticed, so a restored record is stored at once.
  if (draft.loadRecord()) await draft.save();
  if (externalNameOf(draft.object) !== undefined) return;
  const name = recoveryOf(env.kind).namedByUser
    ? (draft.record.name ?? draft.object.metadata.name)
    : nameLeftInStatus(draft.object);
  if (name !== undefined) annotate(draft.object, ANNOTATIONS.externalName, name);
}

async function decide(pass: Pass, task: Task, notices: string[]): Promise<Result> {
  const { external, policies } = task;
  const location = await step("observe", () => locate(pass, external));
  if (location.is !== "named" && location.is !== "recorded") withdrawClaim(pass);

  switch (location.is) {
    case "unknown":
      return { outcome: { ...location.wait, operation: "create" } };
    case "leaving": {
      const what = `${location.observed.externalName} to be deleted and free its name`;
      return { outcome: { is: "waiting", for: what, since: pass.draft.createdAt } };
    }
    case "replaced":
      return {
        lacking: "foreign",
        outcome: { is: "failed", step: "hold", message: replacedMessage(location.observed) },
      };
    case "absent":
      return proceed({ lacking: "absent" }, async () => {
        if (!policies.create) throw new StepError("observe", "external resource does not exist");
        await step("hold", () => refuseIfProtected(pass, external));
        return step("create", () => create(pass, task));
      });
    case "named":
    case "recorded": {
      const stopped = await step("hold", () => secureHold(pass, external, location));
      if (stopped) return stopped;
      const undelivered = await step("create", () => secureIssued(pass, task, location.observed));
      if (undelivered) return undelivered;
      const { batched = false, problems = [] } = location;
      const observed = withIssuedValues(pass, location.observed);
      const inputs = batched && problems.length === 0 ? await inputsOf(pass, external, observed, notices) : undefined;
      const learnt = { observed, batched, problems, inputs };
      if (inputs && inputs === pass.memory.idleInputs) return { ...learnt, outcome: { is: "settled", asBefore: true } };
      return proceed(learnt, () => maintain(pass, task, observed, batched));
    }
  }
}
