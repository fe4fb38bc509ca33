import type { Call } from "@hawser/sandbox";
import { type Example, boundKindOf } from "@hawser/testkit";
import { families } from "@hawser/testkit/every-family";
import { expect } from "vitest";
import { remembered } from "../../../apps/cli/src/aws/memo.ts";
import { type Policy, policyFor } from "../../../apps/cli/src/iam-policy/policy.ts";
import { allows } from "../iam-policy/allows.ts";
import { runHawser } from "../run-hawser.ts";
import { expectationsOf } from "./expectations.ts";

const policies = new Map<string, Promise<Policy>>();

const printed = (...args: string[]) =>
  remembered(policies, args.join(" "), async () => JSON.parse((await runHawser(["iam-policy", ...args])).stdout));

async function questionOf(call: Call) {
  const family = families.find(({ name, profile }) =>
    [name, profile?.service, profile?.second?.service].includes(call.service),
  );
  // Every policy allows the one call that is of no family.
  if (!family) return { family: families[0]!, asked: [`${call.service}:${call.operation}`, "any"] as const };
  const special = await (await expectationsOf(family.name)).askedOfIam?.(call);
  const prefix = call.service === family.profile?.second?.service ? call.service : family.iamPrefix;
  return { family, asked: (special ?? [`${prefix}:${call.operation}`, "any"]) as [string, string] };
}

/** The family's policy allows each call, and so does that of the example's kinds. The read-only one allows the reads. */
export async function expectProviderAllowed(calls: Call[], { needs, subject }: Example) {
  const kinds = [...needs, subject].map(boundKindOf);
  const ofKinds = policyFor(families.map((each) => ({ ...each, kinds: each.kinds.filter((k) => kinds.includes(k)) })));
  expect(calls.filter(({ mutating }) => mutating)).not.toEqual([]);
  for (const call of calls) {
    const { family, asked } = await questionOf(call);
    const all = [await printed(family.name), ofKinds, await printed(family.name, "--read-only")];
    const answers = all.map((policy) => allows(policy, ...asked));
    expect(answers, asked.join(" on ")).toEqual([true, true, !call.mutating]);
  }
}

/** The read-only policy is enough for the commands. */
export async function expectReaderAllowed(calls: Call[]) {
  for (const call of calls) {
    const { family, asked } = await questionOf(call);
    expect(allows(await printed(family.name, "--read-only"), ...asked), asked.join(" on ")).toBe(true);
  }
}
