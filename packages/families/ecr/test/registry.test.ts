import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { RegistryPolicy } from "../generated/registry-policy.ts";
import { RegistryScanningConfiguration } from "../generated/registry-scanning-configuration.ts";
import { ReplicationConfiguration } from "../generated/replication-configuration.ts";

const imported = { annotations: { [ANNOTATIONS.externalName]: "111111111111" } };
const to = (region: string) => [{ region, registryId: "222222222222" }];
const only = (filter: string) => [{ filter, filterType: "WILDCARD" }];
const inspectors = { scanFrequency: "CONTINUOUS_SCAN", repositoryFilters: only("*") };

function scanning(scanningConfiguration: object = { scanType: "BASIC", rules: [] }) {
  return new Scripted(RegistryScanningConfiguration, {
    GetRegistryScanningConfiguration: () => ({ scanningConfiguration }),
    PutRegistryScanningConfiguration: (input) => void Object.assign(scanningConfiguration, input),
  });
}

function replicating(...rules: object[]) {
  const registry = { replicationConfiguration: { rules } };
  return new Scripted(ReplicationConfiguration, {
    DescribeRegistry: () => registry,
    PutReplicationConfiguration: (input) => void Object.assign(registry, input),
  });
}

test.for([
  ["policy", () => new Scripted(RegistryPolicy, { GetRegistryPolicy: () => ({ policyText: "{}" }) }), { policy: "[]" }],
  ["scan type", () => scanning({ scanType: "ENHANCED", rules: [] }), { scanType: "BASIC" }],
  ["scanning rule", () => scanning({ scanType: "BASIC", rules: [inspectors] }), { scanType: "BASIC" }],
  ["replication rule", () => replicating({ destinations: to("eu-west-1") }), {}],
] as const)("a stranger's %s is neither overwritten nor removed", async ([, start, spec]) => {
  const s = start();
  await s.apply(spec);
  expect(s.conditions.Synced).toMatch(/already set, and not by this object.*external-name to 111111111111/);
  await s.remove();
  expect([s.writes, s.peek(s.key)]).toEqual([[], undefined]);
});

test("a spec that asks for what a new registry has is Ready, and quiet", async () => {
  const s = scanning();
  await s.apply({ scanType: "BASIC" }, {}, 2 * PAST_A_POLL);
  expect([s.conditions, s.writes.length]).toMatchObject([READY, 1]);
});

test("rules that Inspector set are not copied, and outlast an edit that is not about them", async () => {
  const s = scanning({ scanType: "BASIC", rules: [inspectors] });
  await s.apply({ scanType: "ENHANCED" }, imported, PAST_A_POLL);
  expect(s.writes).toEqual([{ PutRegistryScanningConfiguration: { scanType: "ENHANCED", rules: [inspectors] } }]);
  expect(s.spec.rule).toBeUndefined();
});

test.for([
  ["ENHANCED", "prod/*", 1],
  ["ENHANCED", "*", 0],
  ["BASIC", "prod/*", 0],
] as const)("%s scanning of %s warns %i times that scanOnPush is overruled", async ([scanType, filter, count]) => {
  const s = scanning();
  await s.apply({ scanType, rule: [{ scanFrequency: "SCAN_ON_PUSH", repositoryFilter: only(filter) }] });
  expect(s.told("CreatedWithRisk")).toEqual(Array(count).fill(expect.stringContaining("scanOnPush")));
});

test("replication of deletes stays on an unchanged rule, and never spreads to an edited one", async () => {
  const deleteReplication = { status: "ENABLED" };
  const s = replicating(...["eu-west-1", "us-west-2"].map((at) => ({ destinations: to(at), deleteReplication })));
  const rule = [{ destination: to("ap-south-1") }, { destination: to("eu-west-1") }];
  await s.apply({ replicationConfiguration: { rule } }, imported);
  const rules = [{ destinations: to("ap-south-1") }, { destinations: to("eu-west-1"), deleteReplication }];
  expect(s.writes).toEqual([{ PutReplicationConfiguration: { replicationConfiguration: { rules } } }]);
});
