/** No field is silently ignored. The stand-in checks every request against the SDK's own schemas. */
import { Refusal, tookNoEffect } from "@hawser/runtime";
import { type AwsStandIn, ensureServers, instantTiming, startAws } from "@hawser/sandbox";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Account, Driver } from "../../packages/testkit/src/fields/driver.ts";
import { type Leaf, leaves, merge } from "../../packages/testkit/src/fields/leaves.ts";

let aws: AwsStandIn;
beforeAll(async () => {
  aws = await startAws({ motoServer: (await ensureServers()).motoServer, timing: instantTiming });
});
afterAll(() => aws.stop());

async function inNewAccount<T>({ base, needs = [] }: Leaf, work: (driver: Driver, account: Account) => Promise<T>) {
  const account = new Account(aws, base.family);
  try {
    await account.createAll([...base.needs, ...needs]);
    return await work(new Driver(account, base.subject), account);
  } finally {
    account.close();
  }
}

/** The requests since `from`, with all that differs between two accounts or two lives blanked out. */
function requestsOf(account: Account, from: number, driver: Driver) {
  const chosenByAws = (id: string) => !JSON.stringify(driver.forProvider).includes(`"${id}"`);
  const { id = "no id", place = {} } = driver.observed ?? {};
  const text = JSON.stringify(account.writes.slice(from).map(({ operation, input }) => [operation, input]));
  const ids = [
    id,
    ...Object.values(place),
    ...aws.inventory({ account: account.id }).map((each) => each.id),
    account.id,
  ];
  return ids
    .filter(chosenByAws)
    .reduce((blanked, each) => blanked.replaceAll(each, "*"), text)
    .replace(/[0-9a-f]{26,32}/g, "*");
}

/** A field that steers shows in some request of a whole life, or in what Hawser says. */
const wholeLife = (leaf: Leaf, spec) =>
  inNewAccount(leaf, async (driver, account) => {
    const from = account.writes.length;
    const created = await driver.create(spec).catch((error: unknown) => {
      if (error instanceof Refusal) return error.message;
      throw error;
    });
    if (typeof created === "string") return created;
    const said = [...created, ...(await driver.change(merge(spec, leaf.edit ?? leaf.base.plan.edit ?? {})))];
    const requests = requestsOf(account, from, driver);
    const deletion = account.writes.length;
    await driver.delete().catch((error: unknown) => said.push(String(error)));
    return [requests, requestsOf(account, deletion, driver), said];
  });

async function setChangeAndRemove(leaf: Leaf) {
  const { specs, attribute, role } = leaf;
  const named = [expect.stringContaining(attribute.path.split(".")[0]!)];
  const refusedByAws = (step: Promise<unknown>, message: string) => expect(step).rejects.toThrow(new RegExp(message));
  const [createdWith, sentChange] = await inNewAccount(leaf, async (driver, account) => {
    const from = account.writes.length;
    const said = await driver.create(specs.first);
    const expected = role === "unsupported" || role === "ignored" ? named : [];
    expect(said).toEqual(leaf.refused ? [expect.stringMatching(leaf.refused)] : expected);
    if (said.length > 0) return [undefined, true];
    const [created, before] = [requestsOf(account, from, driver), account.writes.length];

    if (leaf.awsRefusesChange) {
      await refusedByAws(driver.change(specs.second), leaf.awsRefusesChange);
      return [created, true];
    }
    if (leaf.onlyValue) {
      expect(created).toContain(JSON.stringify(leaf.onlyValue));
      return [created, true];
    }
    const refusal = await driver.change(specs.second);
    const sent = account.writes.length > before;
    if (!sent)
      expect(refusal, "a change that sends nothing must be refused by name").toEqual(expect.arrayContaining(named));
    if (specs.without && leaf.awsRefusesRemoval)
      await refusedByAws(driver.change(specs.without), leaf.awsRefusesRemoval);
    else if (specs.without) await driver.change(specs.without);
    return [created, sent];
  });
  if (sentChange || role === "place") return;

  // A field that cannot be changed must at least reach the create.
  await inNewAccount(leaf, async (driver, account) => {
    const from = account.writes.length;
    // The second value may be refused; that the request is not the same is what counts.
    await driver.create(specs.second).catch((error: unknown) => expect(tookNoEffect(error), String(error)).toBe(true));
    expect(requestsOf(account, from, driver)).not.toEqual(createdWith);
  });
}

test.concurrent.for(leaves.filter(({ shownElsewhere }) => !shownElsewhere).map((leaf) => [leaf.title, leaf] as const))(
  "%s changes a request or is refused, and is then quiet",
  async ([, leaf]) => {
    if (leaf.role !== "steering" && !leaf.edit) return setChangeAndRemove(leaf);
    expect(await wholeLife(leaf, leaf.specs.first)).not.toEqual(await wholeLife(leaf, leaf.specs.second));
  },
);

test("only a field that steers the provider is excused", () => {
  expect(
    leaves.filter(({ shownElsewhere, role }) => shownElsewhere && role !== "steering").map(({ title }) => title),
  ).toEqual([]);
});
