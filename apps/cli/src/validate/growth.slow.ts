/** The work is counted in calls of our own functions, which no machine's speed or load changes. */
import { Session } from "node:inspector/promises";
import { ProviderBuilds } from "@hawser/catalog";
import { afterAll, expect, test } from "vitest";
import { review } from "./findings.ts";

const builds = new ProviderBuilds();
const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true });
afterAll(() => session.disconnect());

const reviewed = (objects: any[]) =>
  review(
    objects.map((object) => ({ file: "a.yaml", object, lineOf: () => 1 })),
    { builds, selfContained: true },
  );

async function costOf(objects: any[]) {
  await session.post("Profiler.takePreciseCoverage");
  const { findings } = await reviewed(objects);
  const { result } = await session.post("Profiler.takePreciseCoverage");
  const ours = result.filter(({ url }) => /\/(apps|packages)\/[^/]+\/src\//.test(url));
  const calls = ours.flatMap(({ functions }) => functions).reduce((sum, { ranges }) => sum + ranges[0]!.count, 0);
  return { calls, output: JSON.stringify(findings).length };
}

const times = <T>(count: number, make: (name: string) => T) =>
  Array.from({ length: count }, (_item, index) => make(`item${String(index).padStart(6, "0")}`));
const keys = (count: number, prefix = "") => Object.fromEntries(times(count, (name) => [prefix + name, "a"]));

const managed = (family, kind, forProvider, metadata = {}) => ({
  apiVersion: `${family}.aws.m.upbound.io/${kind === "User" ? "v1alpha1" : "v1beta1"}`,
  kind,
  metadata: { name: "a", ...metadata },
  spec: { forProvider: { region: "us-east-1", ...forProvider } },
});
const task = (containers) =>
  managed("ecs", "TaskDefinition", { family: "a", containerDefinitions: JSON.stringify(containers) });
const user = (name, key) =>
  managed("mq", "User", { brokerIdRef: { name: `no-${name}` }, passwordSecretRef: { name: "a", key } }, { name });

test.each<[string, (n: number) => any[]]>([
  ["unknown fields", (n) => [managed("rds", "Instance", keys(n))]],
  ["unknown fields and bad labels", (n) => [managed("rds", "Instance", keys(n), { labels: keys(n, "!") })]],
  ["unknown fields under a long name", (n) => [managed("rds", "Instance", keys(n), { name: "a".repeat(n) })]],
  ["unknown annotations", (n) => [managed("ecs", "Cluster", {}, { annotations: keys(n, "hawser.dev/") })]],
  ["unknown keys of a container", (n) => [task([keys(n)])]],
  ["containers with a bad value", (n) => [task(times(n, (name) => ({ name, ulimits: [{ name }] })))]],
  [
    "parameters",
    (n) => [managed("rds", "ParameterGroup", { family: "a", parameter: times(n, (name) => ({ name, value: "1" })) })],
  ],
  ["namesakes", (n) => times(n, () => managed("ecs", "Cluster", {}))],
  ["other APIs", (n) => times(n, (name) => ({ apiVersion: `${name}.io/v1`, kind: "A", metadata: { name } }))],
  [
    "missing references and keys",
    (n) => [
      { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, stringData: keys(n) },
      ...times(n, (name) => user(name, `no-${name}`)),
      ...times(n, (name) => managed("mq", "Broker", {}, { name })),
    ],
  ],
])("four times as many %s cost at most four times the work and the output", async (_what, input) => {
  await reviewed(input(1));
  const [small, large] = [await costOf(input(300)), await costOf(input(1200))];
  expect(large.calls).toBeGreaterThan(small.calls);
  expect(large.calls / small.calls).toBeLessThan(4.1);
  expect(large.output / small.output).toBeLessThan(4.1);
});

test("more findings than a call takes arguments are all reported", async () => {
  const { findings } = await reviewed([managed("ecs", "Cluster", {}, { labels: keys(150_000, "!") })]);
  expect(findings.filter(({ field }) => field?.startsWith("metadata.labels"))).toHaveLength(150_000);
});
