/** Holds a family's requests to its record of Terraform's. It needs no Terraform. */
import { ensureServers, instantTiming, standInServices, startAws } from "@hawser/sandbox";
import { Services } from "@hawser/stand-in";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Cloud, overTheWire } from "../../driver/cloud.ts";
import { examplesOf, isChosen } from "../../support/examples.ts";
import { familyNamed } from "../../support/families.ts";
import { Departures } from "./departures.ts";
import { startDirectCloud } from "./direct.ts";
import { judgeKind } from "./judge.ts";
import { formatRecord, parseRecord, recordedKinds, recordOf, versionOf } from "./record.ts";

async function startCloud(family: string): Promise<Cloud & { stop(): Promise<void> }> {
  const { motoServer } = await ensureServers();
  // The layer that stands before moto cannot be left out.
  if (!(await new Services(standInServices).load(family)).stateInMoto) return startDirectCloud(motoServer);
  const aws = await startAws({ motoServer, timing: instantTiming });
  return { ...overTheWire(aws), stop: () => aws.stop() };
}

export async function testRequests(family: string) {
  await examplesOf(family);
  const [recorded, departures] = [recordedKinds(family), Departures.of(family)];
  const chosen = recorded.filter((title) => isChosen(title.split("/")[1]!));

  describe.runIf(chosen.length > 0)("replay", () => {
    let cloud: Awaited<ReturnType<typeof startCloud>>;
    beforeAll(async () => {
      cloud = await startCloud(family);
    });
    afterAll(() => cloud.stop());

    test.each(chosen)("%s sends what Terraform sent, but for its departures", async (kind) => {
      const { steps, problems } = await judgeKind(cloud, kind, departures);
      expect(problems).toEqual([]);
      expect(steps).toBeGreaterThan(0);
    });
  });

  test("every record reads back as it was written", () => {
    for (const kind of chosen) {
      const text = recordOf(kind)!;
      expect(formatRecord(versionOf(text), parseRecord(kind, text))).toBe(text);
    }
  });

  test("only kinds that exist have records, and only recorded kinds have departures", () => {
    const kinds = familyNamed(family).kinds.map(({ table }) => `${family}/${table.kind}`);
    expect(kinds).toEqual(expect.arrayContaining(recorded));
    expect(recorded).toEqual(expect.arrayContaining(departures.kinds));
  });
}
