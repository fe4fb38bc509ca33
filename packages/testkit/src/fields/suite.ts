/** No field is silently ignored. The stand-in checks every request against the SDK's own schemas. */
import { type AwsStandIn, ensureServers, instantTiming, startAws } from "@hawser/sandbox";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isChosen } from "../support/examples.ts";
import { expectFieldToCount } from "./checks.ts";
import { leavesOfFamily } from "./leaves.ts";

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

  test("only a field that steers the provider is excused", () => {
    const excused = leaves.filter(({ shownElsewhere, role }) => shownElsewhere && role !== "steering");
    expect(excused.map(({ title }) => title)).toEqual([]);
  });
}
