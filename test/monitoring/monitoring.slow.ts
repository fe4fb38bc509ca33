/** The rules, the dashboard, the runbook and kubectl, against real providers. Each test builds on those before it. */
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { ANNOTATIONS } from "@hawser/runtime";
import { effects, type Provider } from "@hawser/sandbox";
import { externalNameOf, until, World } from "@hawser/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { MONITORING_FOLDER } from "../../tools/monitoring/files.ts";
import { api, instance, submit } from "../e2e/contract/support/manifests.ts";
import { backdate, deletePod, type Fleet, makeTrouble, startProviders, startTwin } from "./fleet.ts";
import { type Prometheus, startPrometheus } from "./prometheus.ts";
import { dashboard, manual, panelQueries, rules } from "./shipped.ts";

let world: World;
let prometheus: Prometheus;
let providers: Record<string, Provider>;
let fleet: Fleet;

beforeAll(async () => {
  world = await World.start({ families: ["apigatewayv2", "ecs", "rds"], startProviders: false });
  return () => world.stop();
});

beforeAll(async () => {
  prometheus = await startPrometheus(world.sandbox.controlPlane.kubeconfigPath);
  return () => prometheus.stop();
});

beforeAll(async () => {
  providers = await startProviders(world);
  fleet = await makeTrouble(world);
  providers.twin = await startTwin(world);
}, 600_000);

/** The limit only ends a test that would hang. */
const soon = <T>(answer: () => Promise<T>) => expect.poll(answer, { timeout: 90_000, interval: 250 });

async function shell(script: string) {
  const { servers, controlPlane } = world.sandbox;
  const env = {
    PATH: `${dirname(servers.kubectl)}:${process.env.PATH}`,
    KUBECONFIG: controlPlane.kubeconfigPath,
    HOME: dirname(controlPlane.kubeconfigPath),
  };
  return (await promisify(execFile)("sh", ["-c", script], { env, cwd: MONITORING_FOLDER })).stdout;
}

/** As Grafana fills in its variables. */
const filledIn = (expr: string, family = ".*") =>
  expr.replaceAll("$cluster", ".*").replaceAll("$family", family).replaceAll("$__rate_interval", "10m");

async function statsOf(family?: string) {
  const stats: Record<string, number | undefined> = {};
  for (const { title, targets } of dashboard.panels.filter(({ type }) => type === "stat")) {
    stats[title] = (await prometheus.query(filledIn(targets[0].expr, family)))[0]?.value;
  }
  return stats;
}

/** The value of each sample, by one of its labels. */
async function valuesBy(label: string, query: string) {
  return Object.fromEntries((await prometheus.query(query)).map(({ labels, value }) => [labels[label], value]));
}

const alertsThatAre = async (state: string) =>
  Object.keys(await valuesBy("alertname", `ALERTS{alertstate="${state}"}`)).sort();

const TROUBLE = {
  Vanished: 1,
  Conflicts: 2,
  "Failed rollouts": 1,
  Unavailable: 1,
  "Not synced": 1,
  Warnings: 1,
  "Pending changes": 1,
  Recreated: 1,
  Paused: 1,
};

describe("the series", () => {
  test("every pod is found once, and says whether it reconciles", async () => {
    const active = { leader: 1, standby: 0, shard: 1, twin: 1, rest: 1, "cut-off": 0 };
    await soon(() => valuesBy("pod", "hawser_provider_active")).toEqual(active);
    expect(await prometheus.query("up")).toHaveLength(6);
  });

  test("each object is counted once, across replicas and shards", async () => {
    const conflicts = () => valuesBy("pod", "sum by (pod) (hawser_managed_resource_conflict)");
    await soon(conflicts).toEqual({ leader: 0, shard: 1, twin: 1, rest: 1 });
    await soon(statsOf).toEqual(TROUBLE);
    expect(await statsOf("rds")).toMatchObject({ Conflicts: 0, "Pending changes": 1 });
  });

  test("AWS calls are counted once, by service id in our series and as the flag says in upstream's", async () => {
    const services = async (series: string) => Object.keys(await valuesBy("service", series)).sort();
    expect(await services("hawser_aws_requests_total")).toEqual(["ECS", "RDS", "STS"]);
    expect(await services('upjet_resource_external_api_calls_total{pod="rest"}')).toEqual(["ecs", "sts"]);
    expect(await services('upjet_resource_external_api_calls_total{pod="leader"}')).toEqual(["RDS", "STS"]);
    for (const series of ["hawser_aws_requests_total", "upjet_resource_external_api_calls_total"]) {
      expect(await valuesBy("pod", `${series}{operation="CreateDBInstance"}`)).toEqual({ leader: 1 });
    }
  });

  test("the manual lists each series that is served, and no other", async () => {
    const table = manual.slice(manual.indexOf("\n## Series\n"), manual.indexOf("\n### Absent\n"));
    const listed = [...table.matchAll(/^\| `(\w*)(?:\{(.+?)\})?(\w*)` \|/gm)].flatMap(([, head, parts = "", tail]) =>
      parts.split(",").map((part) => head! + part + tail!),
    );
    const served = Object.keys(await prometheus.ask("metadata")).filter((name) => !/^(process|nodejs)_/.test(name));
    expect(listed.sort()).toEqual(served.sort());
  });
});

describe("the dashboard", () => {
  test.for(panelQueries)("$title has data, with the labels of its legend", async ({ expr, legendFormat = "" }) => {
    const labels = [...legendFormat.matchAll(/\{\{(\w+)\}\}/g)].map(([, name]) => name!);
    const shown = async () =>
      (await prometheus.query(filledIn(expr))).filter(
        (sample) => Number.isFinite(sample.value) && labels.every((name) => name in sample.labels),
      );
    await soon(shown).not.toEqual([]);
    expect(await prometheus.query(filledIn(expr, "another-provider"))).toEqual([]);
  });

  test("its variables offer the clusters and the families", async () => {
    const offered = {};
    for (const { name, query } of dashboard.templating.list.filter(({ type }) => type === "query")) {
      const [, series, label] = /^label_values\((\w+), (\w+)\)$/.exec(query)!;
      offered[name] = await prometheus.ask(`label/${label}/values`, { "match[]": series! });
    }
    expect(offered).toEqual({ cluster: ["sandbox"], family: ["ecs", "mq", "rds"] });
  });

  test("the kustomization holds it, with the operator's objects", async () => {
    const objects = parseAllDocuments(await shell("kubectl kustomize .")).map((document) => document.toJS());
    const { ConfigMap, PrometheusRule, ...rest } = Object.fromEntries(objects.map((each) => [each.kind, each]));
    expect(JSON.parse(ConfigMap.data["hawser.json"])).toEqual(dashboard);
    expect(PrometheusRule.spec.groups.flatMap((group) => group.rules)).toEqual(rules);
    expect(Object.keys(rest)).toEqual(["PodMonitor"]);
  });
});

describe("kubectl", () => {
  /** The cells that are not empty, by row name and column. Each column begins under its heading. */
  async function get(args: string) {
    const [heading = "", ...lines] = (await shell(`kubectl get -n ${fleet.tenant.name} ${args}`)).trim().split("\n");
    const columns = [...heading.matchAll(/\S+/g)];
    const cellsOf = (line: string) =>
      columns.map((column, at) => [column[0], line.slice(column.index, columns[at + 1]?.index).trim()]);
    const rows = lines.map((line) => Object.fromEntries(cellsOf(line).filter(([, text]) => text)));
    return { columns: columns.map(String), rows: Object.fromEntries(rows.map((row) => [row.NAME, row])) };
  }
  const PLAIN = ["NAME", "SYNCED", "READY", "EXTERNAL-NAME", "AGE"];

  test("get has upstream's columns", async () => {
    expect((await get("clusters.ecs.aws.m.upbound.io")).columns).toEqual(PLAIN);
  });

  test("get -o wide says what each object waits for or warns of", async () => {
    const { rows } = await get("clusters.ecs.aws.m.upbound.io -o wide");
    expect(Object.keys(rows.holder)).toEqual(PLAIN);
    expect(rows).toMatchObject({
      rival: { PROBLEM: expect.stringContaining("holder is held by Cluster") },
      missing: { STATUS: "The resource does not exist" },
      recreated: { RECREATED: "True" },
    });
    expect((await get("services.ecs.aws.m.upbound.io -o wide")).rows.daemon.WARNING).toContain("a daemon's must be");
    expect((await get("instances.rds.aws.m.upbound.io -o wide")).rows.orders.PENDING).toBe(
      'instanceClass: "db.t4g.large"',
    );
  });

  test("get -o wide says what a create waits for", async () => {
    const { tenant } = fleet;
    world.aws.setTiming({ instanceCreating: 3_600_000 }, tenant.account);
    const spec = { writeConnectionSecretToRef: undefined };
    const slow = await submit(tenant, instance({ name: "slow", spec, forProvider: { identifier: "slow" } }));
    await tenant.says(slow, "Ready", /reports "creating"/);
    const { rows } = await get("instances.rds.aws.m.upbound.io -o wide");
    expect(rows.slow.STATUS).toBe('Waiting for AWS, which reports "creating"');
    world.aws.setTiming({ instanceCreating: 0 }, tenant.account);
    await tenant.ready(slow);
  });

  test.for([
    ["HawserResourceVanished", ["vanished"]],
    ["HawserResourceRecreated", ["recreated"]],
    ["HawserResourceConflict", ["rival", "rival-in-shard"]],
    ["HawserRolloutFailed", ["web"]],
    ["HawserResourceUnavailable", ["missing", "rival", "rival-in-shard", "vanished"]],
    ["HawserResourceNotSynced", ["missing", "paused", "rival", "rival-in-shard", "vanished", "web"]],
    ["HawserResourceWarning", ["daemon"]],
    ["HawserChangesPending", ["orders"]],
  ] as const)("the runbook of %s finds its objects", async ([alert, names]) => {
    const definition = /^having\(\) \{$.*?^\}$/ms.exec(manual)![0];
    const command = /`(having .+?)`/.exec(manual.slice(manual.indexOf(`\n### ${alert}\n`)))![1];
    const lines = (await shell(`${definition}\n${command}`)).trim().split("\n");
    expect(lines.map((line) => line.split(/\s+/)[2]).sort()).toEqual(names);
  });
});

describe("the alerts", () => {
  test.for(rules)("each selector of $alert has series", async ({ expr }) => {
    const selectors = [...expr.matchAll(/\b(?:hawser|rest_client|workqueue)_\w+(?:\{.*?\})?/g)].map(String);
    expect(selectors).not.toEqual([]);
    for (const selector of selectors) await soon(() => prometheus.query(selector)).not.toEqual([]);
  });

  test.for(["HawserAwsThrottling", "HawserQueueBacklog"])("%s has a value to compare", async (name) => {
    const measure = rules.find(({ alert }) => alert === name).expr.replace(/> [\d.]+\s*$/, ">= 0");
    await soon(() => valuesBy("family", measure)).toHaveProperty("ecs");
  });

  test("a provider that is cut off from the API server starts the clock of two", async () => {
    await soon(() => valuesBy("alertname", 'ALERTS{family="mq"}')).toEqual({
      HawserKubernetesRequestsFailing: 1,
      HawserProviderDown: 1,
    });
  });

  test("those on objects fire once their states have lasted", async () => {
    const { tenant, conflicts, vanished, missing, database, web, daemon } = fleet;
    for (const object of [conflicts[0], vanished, missing, database, web, daemon]) await backdate(tenant, object, 9);
    const onObjects = rules.filter(({ expr }) => expr.includes("hawser_managed_resource_")).map(({ alert }) => alert);
    await soon(() => alertsThatAre("firing")).toEqual(expect.arrayContaining(onObjects));
  });
});

describe("the counts", () => {
  test("are the same after a restart and a failover, even while AWS is down", async () => {
    const outage = world.aws.inject({ times: Infinity, effect: effects.serverError() });
    for (const name of ["leader", "twin"]) await deletePod(world, name);
    await Promise.all(["leader", "twin", "shard", "rest"].map((name) => providers[name]!.stop()));
    await soon(() => prometheus.query('hawser_managed_resource_objects{pod!="standby"}')).toEqual([]);
    await Promise.all([providers.shard!.restart(), providers.rest!.restart()]);
    await until("the outage to be felt", () => outage.hits > 0);
    // The outage itself makes more objects unsynced.
    await soon(statsOf).toEqual({ ...TROUBLE, "Not synced": expect.any(Number) });
    const oldest = await valuesBy("state", "max by (state) (hawser_managed_resource_longest_in_state_seconds)");
    expect(Math.floor(oldest.conflict! / 86_400)).toBe(9);
    outage.remove();
  });

  test("fall as objects go and faults are mended", async () => {
    const { tenant, conflicts, vanished, missing, web, daemon } = fleet;
    await tenant.remove(...conflicts, missing, daemon);
    await tenant.edit(web, { taskDefinition: "web:1" });
    await tenant.annotate(vanished, { [ANNOTATIONS.recreate]: "true" });
    await world.aws.runMaintenanceWindow();
    const none = Object.fromEntries(Object.keys(TROUBLE).map((title) => [title, 0]));
    await soon(statsOf).toEqual({ ...none, Recreated: 2, Paused: 1 });
    const lasting = await valuesBy("state", "hawser_managed_resource_longest_in_state_seconds");
    expect(Object.keys(lasting).sort()).toEqual(["paused", "recreated"]);
  });
});

test("a stage whose automatic deployment failed is a failed rollout too", async () => {
  const { tenant } = fleet;
  const provider = world.sandbox.provider("apigatewayv2");
  await provider.start();
  const [withoutRoutes] = await tenant.launch(api());
  const forProvider = { region: "us-east-1", apiId: externalNameOf(withoutRoutes), autoDeploy: true };
  const type = { apiVersion: "apigatewayv2.aws.upbound.io/v1beta2", kind: "Stage" };
  await submit(tenant, { ...type, metadata: { name: "live" }, spec: { forProvider } });
  await soon(async () => (await fetch(provider.metricsUrl)).text()).toMatch(
    /^hawser_managed_resource_rollout_failed\{.*Kind=Stage"\} 1$/m,
  );
});
