import { create } from "./create.ts";
import { finalize } from "./delete.ts";
import { Refusal } from "./kind.ts";
import { clonedFrom, locate } from "./locate.ts";
import { maintain } from "./maintain.ts";
import { ANNOTATIONS, annotate, annotation, externalNameOf } from "./object.ts";
import { isAsBefore, type Outcome, outcomeOf, step, StepError } from "./outcome.ts";
import type { Pass } from "./pass.ts";
import { type Policies, policiesOf } from "./policies.ts";
import { connect } from "./provider-config.ts";
import { resolveReferences } from "./references.ts";
import { isRepeat } from "./repeat.ts";
import { plainDesired } from "./secret-inputs.ts";

/** One pass: observe, decide, act once. It never sleeps on AWS and never throws. */
export async function reconcile(pass: Pass): Promise<Outcome> {
  const outcome = await decide(pass).catch(outcomeOf);
  if (outcome.is === "stale" || outcome.is === "released" || isAsBefore(outcome)) return outcome;
  // What was learnt before a failure, such as a resolved reference or an adopted id, is still worth keeping.
  return pass.save().then(() => outcome, outcomeOf);
}

async function decide(pass: Pass): Promise<Outcome> {
  const { spec } = pass.object;
  const { enableManagementPolicies } = pass.env.host.options;
  const noPolicies = enableManagementPolicies && spec.managementPolicies?.length === 0;
  if (annotation(pass.object, ANNOTATIONS.paused) === "true" || noPolicies) return { is: "paused" };
  const policies = await step("policy", () => policiesOf(spec, enableManagementPolicies));
  if (pass.isDeleting) return finalize(pass, policies);

  await step("initialize", () => initialize(pass, policies));
  await step("references", () => resolveReferences(pass));
  const { problems, notices } = pass.env.kind.check(plainDesired(pass));
  pass.specProblems = problems;
  pass.notices.push(...notices);
  const external = await step("connect", () => connect(pass));
  const location = await step("observe", () => locate(pass, external));

  switch (location.is) {
    case "unknown":
      return { is: "waiting", operation: "create", for: location.why, since: location.since, until: location.until };
    case "absent":
      pass.absent = true;
      if (!policies.create) throw new StepError("observe", "external resource does not exist");
      return step("create", () => create(pass, external));
    case "found":
      if (location.observed.id !== pass.record.id) {
        const since = Date.parse(pass.object.metadata.creationTimestamp ?? "");
        return { is: "waiting", for: `${location.observed.externalName} to be deleted and free its name`, since };
      }
      pass.observed = location.observed;
      if (await isRepeat(pass, external, location.observed)) return { is: "settled", asBefore: true };
      return maintain(pass, policies, external, location.observed);
  }
}

async function initialize(pass: Pass, policies: Policies): Promise<void> {
  pass.loadRecord();
  const original = policies.observeOnly ? undefined : await clonedFrom(pass);
  if (original) {
    throw new Refusal(
      `this object is a copy of ${original}, and its external name points at that object's resource. ` +
        `Remove the annotation ${ANNOTATIONS.externalName} to get a resource of its own, ` +
        `or ${ANNOTATIONS.record} to manage the same one`,
    );
  }
  if (pass.env.kind.recovery === "name" && externalNameOf(pass.object) === undefined) {
    annotate(pass.object, ANNOTATIONS.externalName, pass.record.name ?? pass.object.metadata.name);
  }
}
