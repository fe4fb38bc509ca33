/** No field is silently ignored. The stand-in checks every request against the SDK's own schemas. */
import { type AwsStandIn, ensureServers, instantTiming, startAws } from "@hawser/sandbox";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isChosen } from "../support/examples.ts";
import { expectFieldToCount } from "./checks.ts";
import { type Leaf, leavesOfFamily } from "./leaves.ts";

export async function testFields(family: string) {
  const leaves = (await leavesOfFamily(family)).filter(({ base }) => isChosen(base.subject.kind));
  let aws: AwsStandIn;
  beforeAll(async () => {
    aws = await startAws({ motoServer: (await ensureServers()).motoServer, timing: instantTiming });
  });
  afterAll(() => aws.stop());

  for (const leaf of leaves.filter(({ shownElsewhere }) => !shownElsewhere)) {
    test.concurrent(`${leaf.title} changes a request or is refused, and is then quiet`, () =>
      expectFieldToCount(aws, leaf),
    );
  }

  test("only a field that steers the provider, or shapes what a create gives out, is excused", () => {
    const mayBe = ({ role, attribute, base: { bound } }: Leaf) =>
      role === "steering" || (bound.table.issued && bound.config.createdByHook?.includes(attribute.path));
    const excused = leaves.filter((leaf) => leaf.shownElsewhere && !mayBe(leaf));
    expect(excused.map(({ title }) => title)).toEqual([]);
  });
}
