/** What must follow when one field is set, changed and removed. */
import { isDeepStrictEqual } from "node:util";
import { isEmpty, settingsOf } from "@hawser/binding";
import { Refusal, tookNoEffect } from "@hawser/runtime";
import type { AwsStandIn } from "@hawser/sandbox";
import { expect } from "vitest";
import { type Leaf, merge } from "./leaves.ts";
import { Subject } from "./subject.ts";

export async function expectFieldToCount(aws: AwsStandIn, leaf: Leaf) {
  if (leaf.role !== "steering" && !leaf.edit) return setChangeAndRemove(aws, leaf);
  expect(await wholeLife(aws, leaf, leaf.specs.first)).not.toEqual(await wholeLife(aws, leaf, leaf.specs.second));
}

const topOf = ({ attribute }: Leaf) => attribute.path.split(".")[0]!;

const refusedByAws = (step: Promise<unknown>, message: string) => expect(step).rejects.toThrow(new RegExp(message));

async function inNewAccount<T>(aws: AwsStandIn, { base, needs }: Leaf, work: (subject: Subject) => Promise<T>) {
  const subject = await Subject.open(aws, base, needs);
  return work(subject).finally(() => subject.close());
}

/** A field that steers shows in some request of a whole life, or in what Hawser says. */
const wholeLife = (aws: AwsStandIn, leaf: Leaf, spec) =>
  inNewAccount(aws, leaf, async (subject) => {
    const from = subject.writes.length;
    const created = await subject.apply(spec).catch((error: unknown) => {
      if (error instanceof Refusal) return error.message;
      throw error;
    });
    if (typeof created === "string") return created;
    const edited = merge(spec, leaf.edit ?? leaf.base.plan.edit ?? {});
    const said = [...created.said, ...(await subject.apply(edited)).said];
    const [requests, deletion] = [subject.requests(from, edited), subject.writes.length];
    await subject.driver.delete().catch((error: unknown) => said.push(String(error)));
    return [requests, subject.requests(deletion, edited), said];
  });

async function setChangeAndRemove(aws: AwsStandIn, leaf: Leaf) {
  const { specs, role } = leaf;
  const named = [expect.stringContaining(topOf(leaf))];
  const unchangeable = await inNewAccount(aws, leaf, async (subject) => {
    const from = subject.writes.length;
    const { said } = await subject.apply(specs.first);
    const expected = role === "unsupported" || role === "ignored" ? named : [];
    expect(said).toEqual(leaf.refused ? [expect.stringMatching(leaf.refused)] : expected);
    if (said.length > 0) return undefined;
    const created = subject.requests(from, specs.first);

    if (leaf.awsRefusesChange) {
      await refusedByAws(subject.apply(specs.second), leaf.awsRefusesChange);
      return undefined;
    }
    if (leaf.onlyValue) {
      expect(created).toContain(JSON.stringify(leaf.onlyValue));
      return undefined;
    }
    const change = await subject.apply(specs.second);
    if (!change.sent)
      expect(change.said, "a change that sends nothing must be refused by name").toEqual(expect.arrayContaining(named));
    if (specs.without && leaf.awsRefusesRemoval)
      await refusedByAws(subject.apply(specs.without), leaf.awsRefusesRemoval);
    else if (specs.without && change.sent) await expectRemovalToCount(aws, leaf, subject);
    // What cannot be changed cannot be removed either, and must only come to rest.
    else if (specs.without) await subject.apply(specs.without);
    return change.sent ? undefined : { created };
  });
  if (!unchangeable || role === "place") return;

  // A field that cannot be changed must at least reach the create.
  await inNewAccount(aws, leaf, async (subject) => {
    const from = subject.writes.length;
    // The second value may be refused; that the request is not the same is what counts.
    await subject.apply(specs.second).catch((error: unknown) => expect(tookNoEffect(error), String(error)).toBe(true));
    expect(subject.requests(from, specs.second)).not.toEqual(unchangeable.created);
  });
}

/** Removes the field. Resolves to whether that was sent to AWS, or the user was told that the value stays. */
async function removalShows(leaf: Leaf, subject: Subject) {
  const { sent, said, remarks } = await subject.apply(leaf.specs.without);
  return sent || [...said, ...remarks].some((text) => text.includes(topOf(leaf)));
}

/** A removal may pass in silence only where AWS has the cleared value, or what it has without the field. */
async function expectRemovalToCount(aws: AwsStandIn, leaf: Leaf, changed: Subject) {
  const name = topOf(leaf);
  if (await removalShows(leaf, changed)) return;
  const row = settingsOf(leaf.base.bound.table).find((each) => each.name === name)!;
  if (row.read === "writeOnly") {
    // There is no value to compare or to tell of, so the binding report is what says that it stays.
    expect(row.remove, `the removal of ${name} was ignored`).toBe("keep");
    return;
  }
  const expectUnset = async (subject: Subject) => {
    const live = subject.liveValue(name);
    if (typeof row.remove === "object" && isDeepStrictEqual(live, row.remove.clearTo)) return;
    const unset = await inNewAccount(aws, leaf, async (fresh) => {
      // Where AWS creates nothing without the field, only a blank value counts as unset.
      await fresh.apply(leaf.specs.without).catch((error: unknown) => {
        if (!tookNoEffect(error)) throw error;
      });
      return fresh.driver.observed && fresh.liveValue(name);
    });
    if (isDeepStrictEqual(live, unset) || (isBlank(live) && isBlank(unset))) return;
    expect.fail(`the removal of ${name} was ignored: AWS has ${JSON.stringify(live)}, not ${JSON.stringify(unset)}`);
  };
  await expectUnset(changed);
  // The second value left nothing to undo, so the first is removed too.
  await inNewAccount(aws, leaf, async (subject) => {
    await subject.apply(leaf.specs.first);
    if (!(await removalShows(leaf, subject))) await expectUnset(subject);
  });
}

const isBlank = (value: unknown) => !value || isEmpty(value);
