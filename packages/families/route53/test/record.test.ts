import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { PAST_A_POLL, READY } from "../../../../test/simulation/mapper/scripted.ts";
import { Record } from "../generated/record.ts";
import { externalNameOf, inItsZone } from "../src/kinds/record/identity.ts";
import { discovery } from "../src/tools/discovery.ts";
import { plain, scriptedZone } from "./scripted-zone.ts";

const www = { zoneId: "Z1", name: "www", type: "A", ttl: 300, records: ["192.0.2.1"] };
const alias = { name: "LB.example.org", zoneId: "Z2", evaluateTargetHealth: false };
const named = (name: string) => ({ annotations: { [ANNOTATIONS.externalName]: name } });
const weighted = (SetIdentifier: string) => ({ ...plain("www.example.com."), SetIdentifier, Weight: 1 });

describe("names and values", () => {
  test.each([
    ["www", "www.example.com.", "Z1_www_A", "www.example.com"],
    ["WWW.Example.com.", "www.example.com.", "Z1_www.example.com._A", "www.example.com"],
    ["*.app", "\\052.app.example.com.", "Z1_*.app_A", "*.app.example.com"],
    ["_a_b", "_a_b.example.com.", "Z1__a_b_A", "_a_b.example.com"],
    ["", "example.com.", "Z1__A", "example.com"],
  ])("%j is made once, and then left alone", async (name, inAws, id, fqdn) => {
    const { s, records, batches } = scriptedZone(Record);
    await s.apply({ ...www, name }, {}, PAST_A_POLL);
    expect([records().map(({ Name }) => Name), batches().length]).toEqual([[inAws], 1]);
    expect([s.conditions, s.status]).toMatchObject([READY, { id, fqdn }]);

    // What `orphans` and `import` find, with no object to take a spelling from.
    const resource = inItsZone(records()[0], { id: "Z1", name: "example.com" });
    expect(discovery.kinds.Record?.otherNames?.(resource)).toContain(id);
    expect(externalNameOf({ spec: {}, resource } as any)).toBe(`Z1_${fqdn}_A`);
  });

  test("text is quoted in AWS only, and a long one keeps the quotes between its strings", async () => {
    const { s, records, batches } = scriptedZone(Record);
    const values = ['a" "b', "v=spf1 -all"];
    await s.apply({ ...www, type: "TXT", records: values }, {}, PAST_A_POLL);
    expect(records()).toEqual([plain("www.example.com.", "TXT", '"a" "b"', '"v=spf1 -all"')]);
    expect([s.status.records, batches().length]).toEqual([values, 1]);
  });

  test("a ttl beside an alias is not sent, and is no drift", async () => {
    const { s, batches } = scriptedZone(Record);
    await s.apply({ ...www, records: null, alias }, {}, PAST_A_POLL);
    expect([s.conditions, batches().length]).toMatchObject([READY, 1]);
  });

  test.each([
    [{ records: null }, "either alias or records"],
    [{ alias }, "either alias or records"],
    [{ ttl: null }, "records needs a ttl"],
    [{ weightedRoutingPolicy: { weight: 1 } }, "needs a setIdentifier"],
  ])("%j is refused before it is sent", async (change, message) => {
    const { s } = scriptedZone(Record);
    await s.apply({ ...www, ...change });
    expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining(message)]);
  });
});

describe("among other records", () => {
  test("a neighbour in the listing is not taken for it, nor touched by its delete", async () => {
    const neighbours = [plain("www.example.com.", "AAAA", "2001:db8::1"), plain("x.example.com.")];
    const { s, records } = scriptedZone(Record, ...neighbours);
    await s.apply(www);
    expect(records()).toHaveLength(3);
    await s.remove();
    expect([s.peek(s.key), records()]).toEqual([undefined, neighbours]);
  });

  test("it is found behind a page of others with its name and type", async () => {
    const others = Array.from({ length: 301 }, (_item, n) => weighted(`a${n}`));
    const { s, records } = scriptedZone(Record, ...others);
    await s.apply({ ...www, setIdentifier: "z_1", weightedRoutingPolicy: { weight: 0 } });
    expect([s.conditions, s.status]).toMatchObject([
      READY,
      { id: "Z1_www_A_z_1", weightedRoutingPolicy: { weight: 0 } },
    ]);
    await s.remove();
    expect(records()).toEqual(others);
  });

  test("a stranger's is left as it is, even by the delete, until allowOverwrite is set", async () => {
    const { s, records } = scriptedZone(Record, plain("www.example.com."));
    await s.apply(www);
    expect(s.conditions.Synced).toContain("this object did not create it");
    await s.remove();
    expect(s.writes).toEqual([]);
    await s.apply({ ...www, allowOverwrite: true });
    expect([s.conditions, records()]).toMatchObject([READY, [plain("www.example.com.", "A", "192.0.2.1")]]);
  });

  test.each([
    ["overwrite it", { allowOverwrite: true }, {}],
    ["import it", {}, named("Z1_www.example.com_A")],
  ])("an object that spells another's record in full cannot %s", async (_what, more, parts) => {
    const { s, records } = scriptedZone(Record);
    s.create({ name: "first" }, { forProvider: www });
    await s.wait();
    await s.apply({ ...www, name: "www.example.com", ttl: 1, ...more }, parts, PAST_A_POLL);
    expect(s.conditions.Synced).toContain('held by Api "first"');
    await s.remove();
    expect([s.writes.length, records()]).toMatchObject([1, [{ TTL: 300 }]]);
  });

  test("the zone's own NS record can be managed, and stays when its object goes", async () => {
    const { s, zone, batches } = scriptedZone(Record);
    await s.apply({ ...www, name: "example.com", type: "NS", records: ["ns1.example.org."], allowOverwrite: true });
    await s.remove();
    expect([s.peek(s.key), batches().length]).toEqual([undefined, 1]);
    expect(zone.records).toContainEqual(plain("example.com.", "NS", "ns1.example.org."));
  });
});

describe("adopting and changing", () => {
  const live = plain("www.example.com.", "A", "192.0.2.1");

  test.each(["Z1_www_A", "Z1_www.example.com_A", "Z1_www.example.com._A", "/hostedzone/Z1_www_A"])(
    "upstream's external name %s adopts with no write, and stays",
    async (name) => {
      const { s } = scriptedZone(Record, live);
      await s.apply(www, named(name), PAST_A_POLL);
      expect([s.conditions, s.writes, s.peek(s.key)!.metadata]).toMatchObject([READY, [], named(name)]);
    },
  );

  test("an adopted record can become an alias, and values again", async () => {
    const { s, records } = scriptedZone(Record, live);
    await s.apply(www, named("Z1_www_A"));
    await s.edit({ ttl: null, records: null, alias }, PAST_A_POLL);
    const AliasTarget = { DNSName: "lb.example.org.", HostedZoneId: "Z2", EvaluateTargetHealth: false };
    expect(records()).toEqual([{ Name: "www.example.com.", Type: "A", AliasTarget }]);
    await s.edit({ ...www, alias: null });
    expect([records(), s.writes.length]).toEqual([[live], 2]);
  });

  test("an update keeps what only initProvider sets, as somebody has changed it", async () => {
    const { s, records } = scriptedZone(Record);
    await s.apply({ ...www, records: null }, { spec: { initProvider: { records: ["192.0.2.1"] } } });
    records()[0]!.ResourceRecords = [{ Value: "192.0.2.7" }];
    await s.edit({ ttl: 60 });
    expect(records()).toEqual([{ ...plain("www.example.com.", "A", "192.0.2.7"), TTL: 60 }]);
  });

  test("a new type replaces the record in one change, and renames the object", async () => {
    const { s, records, batches } = scriptedZone(Record, plain("www.example.com.", "CNAME", "example.org"));
    await s.apply({ ...www, type: "CNAME", records: ["example.org"] }, named("Z1_www_CNAME"));
    await s.edit({ type: "A", ttl: null, records: null, alias });
    expect(batches()).toMatchObject([[{ Action: "DELETE" }, { Action: "CREATE" }]]);
    expect([records(), s.conditions]).toMatchObject([[{ Type: "A" }], READY]);
    expect(s.peek(s.key)!.metadata).toMatchObject(named("Z1_www_A"));
  });

  test("a new set identifier that a stranger has is refused, and both records stay", async () => {
    const { s } = scriptedZone(Record, weighted("green"));
    await s.given({ ...www, setIdentifier: "blue", weightedRoutingPolicy: { weight: 1 } });
    await s.edit({ setIdentifier: "green" });
    expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("did not create it")]);
  });

  test("a new name is refused, even together with a new type", async () => {
    const { s } = scriptedZone(Record);
    await s.given(www);
    await s.edit({ name: "api", type: "TXT" });
    expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("name cannot be changed")]);
  });

  test("the delete quotes the record as it is now", async () => {
    const { s, records } = scriptedZone(Record);
    await s.given(www);
    Object.assign(records()[0]!, { TTL: 1, HealthCheckId: "theirs" });
    await s.remove();
    expect([s.peek(s.key), records(), s.writes.length]).toEqual([undefined, [], 1]);
  });
});

test("a poll of 50 records in one zone costs two calls, and still sees drift", async () => {
  const { s, calls, records } = scriptedZone(Record);
  for (let n = 0; n < 50; n++) s.create({ name: `r${n}` }, { forProvider: { ...www, name: `r${n}` } });
  await s.wait();
  calls.length = 0;
  const passes = s.replicas[0]!.passes;
  await s.wait(PAST_A_POLL);
  expect(calls.length / (s.replicas[0]!.passes - passes)).toBe(2 / 50);
  records()[7]!.TTL = 1;
  await s.wait(PAST_A_POLL);
  expect(records().filter(({ TTL }) => TTL !== 300)).toEqual([]);
});
