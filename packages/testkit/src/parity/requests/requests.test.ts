import { readFileSync } from "node:fs";
import { ensureServers } from "@hawser/sandbox";
import { afterAll, expect, test } from "vitest";
import "../../support/every-family.ts";
import { Departures } from "./departures.ts";
import { startDirectCloud } from "./direct.ts";
import { judgeKind } from "./judge.ts";
import { KINDS_FILE, recordedKinds } from "./record.ts";

const cloud = await startDirectCloud((await ensureServers()).motoServer);
afterAll(() => cloud.stop());

const departures = new Departures();

test.each(recordedKinds())("%s sends what Terraform sent, but for its departures", async (kind) => {
  const { steps, problems } = await judgeKind(cloud, kind, departures);
  expect(problems).toEqual([]);
  expect(steps).toBeGreaterThan(0);
});

test("kinds.json lists the recorded kinds", () => {
  expect(JSON.parse(readFileSync(KINDS_FILE, "utf8"))).toEqual(recordedKinds());
});

test("only recorded kinds have departures", () => {
  expect(recordedKinds()).toEqual(expect.arrayContaining(departures.kinds));
});
