import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal } from "../../../../test/simulation/mapper/scripted.ts";
import { Zone } from "../generated/zone.ts";
import { plain, scriptedZone } from "./scripted-zone.ts";

async function adopted(spec: object, ...records: object[]) {
  const scripted = scriptedZone(Zone, ...records);
  const annotations = { [ANNOTATIONS.externalName]: "/hostedzone/Z1" };
  await scripted.s.apply({ name: "Example.com.", ...spec }, { annotations });
  expect([scripted.s.conditions, scripted.s.writes]).toMatchObject([READY, []]);
  return scripted;
}

const many = (count: number, ...values: string[]) =>
  Array.from({ length: count }, (_item, n) => plain(`r${n}.example.com.`, "TXT", ...values));

test("a zone with records waits, names them, and goes once forceDestroy is set", async () => {
  const { s, exists } = await adopted({}, plain("\\052.example.com."), ...many(11, '"x"'));
  await s.remove();
  expect(s.writes).toEqual([]);
  expect(s.conditions.Ready).toMatch(/records \(\*\.example\.com A, .* and 2 more\), or forceDestroy to be true/);
  await s.edit({ forceDestroy: true }, PAST_A_POLL);
  expect([s.peek(s.key), exists()]).toEqual([undefined, false]);
});

test("forceDestroy deletes a delegation, in changes that AWS takes, and never the zone's own records", async () => {
  const long = many(400, `"${"x".repeat(200)}"`);
  const { s, exists, batches } = await adopted({ forceDestroy: true }, plain("sub.example.com.", "NS"), ...long);
  await s.remove(PAST_A_POLL);
  const deleted = batches().flatMap((changes) => changes.map(({ ResourceRecordSet }) => ResourceRecordSet.Name));
  expect([batches().length, deleted.length, exists()]).toEqual([3, 401, false]);
  expect(deleted).not.toContain("example.com.");
});

test("forceDestroy leaves the records of a traffic policy instance, and says so", async () => {
  const ofPolicy = { Name: "geo.example.com.", Type: "A", TrafficPolicyInstanceId: "i1" };
  const { s, records } = await adopted({ forceDestroy: true }, ofPolicy, plain("www.example.com."));
  await s.remove();
  expect([records(), s.conditions.Ready]).toEqual([
    [ofPolicy],
    expect.stringContaining("(geo.example.com A), which go with"),
  ]);
});

test("signing holds a delete up, and forceDestroy takes no record while AWS refuses to end it", async () => {
  const { s, zone, records, exists } = await adopted({});
  zone.isSigned = true;
  await s.remove();
  expect([s.writes, s.conditions.Ready]).toEqual([[], expect.stringContaining("DNSSEC signing to be turned off")]);

  zone.records.push(plain("www.example.com."));
  const disable = s.script.DisableHostedZoneDNSSEC!;
  s.script.DisableHostedZoneDNSSEC = () => {
    throw refusal("KeySigningKeyInParentDSRecord");
  };
  await s.edit({ forceDestroy: true }, PAST_A_POLL);
  expect(records()).toHaveLength(1);
  s.script.DisableHostedZoneDNSSEC = disable;
  await s.wait(2 * PAST_A_POLL);
  expect(exists()).toBe(false);
});

test("a VPC with no id does not make a public zone", async () => {
  const { s } = scriptedZone(Zone);
  await s.apply({ name: "internal", vpc: [{ vpcId: "", vpcRegion: "us-east-1" }] });
  expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("needs a vpcId")]);
});
