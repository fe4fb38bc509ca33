import { ANNOTATIONS, FINALIZER } from "@hawser/runtime";
import { Tenant } from "@hawser/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { clusterTenant, world } from "../../e2e/contract/support/world.ts";
import { details, parameterGroup, preflight, preflightText, put, readyCluster, runtimeConfig } from "./cluster.ts";

/** The tenants' configs lead to the stand-in, which the configs check warns of. */
const LINE = "rds --skip configs";
const PAUSED = { [ANNOTATIONS.paused]: "true" };

async function inAws(tenant: Tenant, ...names: string[]) {
  for (const DBParameterGroupName of names) {
    const input = { DBParameterGroupName, DBParameterGroupFamily: "postgres16", Description: "Ours" };
    await tenant.outside("rds", "CreateDBParameterGroup", input);
  }
}

describe("preflight of objects", () => {
  test("waits for creates and deletes, but not for an orphaning", async () => {
    const tenant = await readyCluster();
    await inAws(tenant, "done");
    const times = (pending: string, succeeded: string) => ({
      [ANNOTATIONS.createPending]: `2026-01-0${pending}T00:00:00Z`,
      [ANNOTATIONS.createSucceeded]: `2026-01-0${succeeded}T00:00:00Z`,
    });
    const leaving = [
      parameterGroup(tenant, "going"),
      parameterGroup(tenant, "orphaned", { spec: { deletionPolicy: "Orphan" } }),
    ];
    await put(
      parameterGroup(tenant, "done", { annotations: times("1", "1") }),
      parameterGroup(tenant, "lost", { annotations: times("2", "1") }),
      parameterGroup(tenant, "slow", { annotations: times("1", "1"), ready: ["False", "Creating"] }),
      ...leaving,
    );
    for (const object of leaving) await tenant.delete(object);

    const { code, findings, outline } = await preflight(tenant, LINE);
    expect([code, outline]).toEqual([2, ["activity blocker", "activity blocker"]]);
    expect(details(findings[0])).toEqual({
      lost: expect.stringContaining("no recorded outcome"),
      slow: "upstream is creating it",
    });
    expect(findings[1].objects.map(({ command }) => command)).toEqual([
      `kubectl wait parametergroup.rds.aws.upbound.io/going-${tenant.name} --for=delete --timeout=1h`,
    ]);
  });

  test("shows what taking over would write or refuse, a paused object's too", async () => {
    const tenant = await readyCluster();
    await inAws(tenant, "quiet", "drifted", "watched", "fixed", "broken");
    const [tags, family] = [{ tags: { team: "data" } }, { family: "postgres15" }];
    await put(
      parameterGroup(tenant, "quiet"),
      parameterGroup(tenant, "drifted", { forProvider: tags, annotations: PAUSED }),
      parameterGroup(tenant, "watched", { forProvider: tags, spec: { managementPolicies: ["Observe"] } }),
      parameterGroup(tenant, "gone"),
      parameterGroup(tenant, "fixed", { forProvider: family }),
      parameterGroup(tenant, "broken", { forProvider: family, synced: ["False", "ReconcileError"] }),
    );
    const { findings } = await preflight(tenant, LINE);
    expect(findings.map((finding) => [finding.check, finding.severity, details(finding)])).toStrictEqual([
      ["activity", "warning", { drifted: undefined }],
      ["aws", "blocker", { drifted: 'tags.team: unset -> "data"' }],
      ["aws", "blocker", { gone: "AWS has nothing named gone" }],
      ["aws", "blocker", { fixed: expect.stringContaining("postgres15") }],
      ["aws", "warning", { broken: expect.stringContaining("postgres15") }],
    ]);

    const calls = tenant.calls.length;
    const { code, outline, report } = await preflight(tenant, "rds --only activity");
    expect([code, outline, report.install]).toEqual([0, ["activity warning"], undefined]);
    expect(await preflight(tenant, `${LINE},aws`)).toMatchObject({ code: 0, outline: ["activity warning"] });
    expect(tenant.calls).toHaveLength(calls);
  });

  test("passes a database with its password and connection secret, and prints neither", async () => {
    const tenant = await readyCluster();
    const password = "example-only-password";
    const { DBInstance } = await tenant.outside("rds", "CreateDBInstance", {
      ...{ DBInstanceIdentifier: "orders", DBInstanceClass: "db.t4g.micro", Engine: "mysql", AllocatedStorage: 20 },
      ...{ MasterUsername: "admin", MasterUserPassword: password, BackupRetentionPeriod: 7 },
    });
    await tenant.setSecret("password", { password });
    const database = (instanceClass: string) =>
      tenant.own({
        apiVersion: "rds.aws.upbound.io/v1beta3",
        kind: "Instance",
        metadata: {
          name: "orders",
          finalizers: [FINALIZER],
          annotations: { [ANNOTATIONS.externalName]: DBInstance.DbiResourceId },
        },
        spec: {
          writeConnectionSecretToRef: { name: "connection" },
          forProvider: {
            ...{ region: "us-east-1", identifier: "orders", engine: "mysql", instanceClass, allocatedStorage: 20 },
            ...{ username: "admin", passwordSecretRef: { name: "password", key: "password" }, skipFinalSnapshot: true },
          },
        },
      });
    await put(database("db.t4g.micro"));
    expect(await preflight(tenant, LINE)).toMatchObject({ code: 0, outline: [] });
    await put(database("db.t4g.large"));
    const { stdout } = await preflightText(tenant, LINE);
    expect(stdout).toContain(`- Instance orders-${tenant.name}: instanceClass: "db.t4g.micro" -> "db.t4g.large"\n`);
    expect(stdout).not.toContain(password);
  });

  test("plans with the flags that the provider runs with", async () => {
    const tenant = await readyCluster();
    await inAws(tenant, "app");
    await put(
      parameterGroup(tenant, "app"),
      runtimeConfig({ container: { env: [{ name: "PROVIDER_DEFAULT_TAGS", value: "env=prod" }] } }),
    );
    expect(details((await preflight(tenant, LINE)).findings.at(-1))).toEqual({
      app: expect.stringContaining("tagsAll.env"),
    });
  });

  test("never passes, or would create, what is in another account", async () => {
    const [tenant, other, unknown] = [await readyCluster(), await clusterTenant(), await clusterTenant()];
    await inAws(tenant, "app");
    await inAws(other, "app");
    await put(
      parameterGroup(tenant, "app"),
      parameterGroup(other, "app"),
      parameterGroup(unknown, "far", { arn: false }),
    );

    const { code, findings } = await preflight(tenant, LINE);
    expect([code, findings.length]).toEqual([3, 1]);
    expect(details(findings[0])).toEqual({
      app: `the config ${other.name}, in account ${other.account}`,
      far: `the config ${unknown.name}, whose account is not known`,
    });
    expect((await preflight(other, `${LINE} --provider-config ${other.name}`)).code).toBe(0);
    expect((await preflight(tenant, `${LINE} --provider-config ${other.name}`)).code).toBe(3);
    expect((await preflight(tenant, `${LINE} --provider-config typo`)).code).toBe(3);
    expect((await preflight(unknown, `${LINE} --provider-config ${unknown.name}`)).outline).toEqual(["aws blocker"]);
  });

  test("without AWS credentials is not a pass", async () => {
    const tenant = await readyCluster();
    await put(parameterGroup(tenant, "app"));
    const { code, findings } = await preflight(tenant, LINE, {
      env: { AWS_ACCESS_KEY_ID: "", AWS_SECRET_ACCESS_KEY: "" },
    });
    expect([code, findings]).toMatchObject([
      3,
      [{ check: "aws", message: expect.stringContaining("no AWS credentials") }],
    ]);
  });

  test("asks Kubernetes no more for many objects than for one, and shortens its text", async () => {
    const tenant = await readyCluster();
    await put(parameterGroup(tenant, "first"));
    const few = await preflightText(tenant, LINE);
    await put(...Array.from({ length: 24 }, (_, index) => parameterGroup(tenant, `group${index}`)));
    const many = await preflightText(tenant, LINE);
    expect(many.requests).toHaveLength(few.requests.length);
    expect(many.stdout).toContain("- and 15 more, which --output json lists");
  });

  test("says who would keep a shared resource, and the provider then agrees", async () => {
    const tenant = await readyCluster();
    const team = await Tenant.open(world, { namespaced: true, account: tenant.account });
    await inAws(tenant, "shared");
    const created = { [ANNOTATIONS.createSucceeded]: "2026-01-01T00:00:00Z" };
    const adopter = parameterGroup(tenant, "adopter", { resource: "SHARED" });
    const maker = parameterGroup(team, "maker", { resource: "shared", annotations: created });
    await put(
      adopter,
      maker,
      parameterGroup(tenant, "reader", { resource: "shared", spec: { managementPolicies: ["Observe"] } }),
    );

    const { findings, outline } = await preflight(tenant, LINE);
    expect(outline).toEqual(["sharing blocker"]);
    expect(details(findings[0])).toEqual({
      adopter: `ParameterGroup "${team.name}/maker" of rds.aws.m.upbound.io would keep it`,
    });

    const writes = tenant.writes.length;
    const rds = world.sandbox.provider("rds");
    await rds.start();
    onTestFinished(() => rds.kill());
    await team.ready(maker);
    await tenant.says(adopter, "Synced", /is held by ParameterGroup ".*\/maker"/);
    expect(tenant.writes).toHaveLength(writes);
  });
});
