import { ANNOTATIONS } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { externalNameOf, type Tenant, until } from "@hawser/testkit";
import { expect, test } from "vitest";
import { clusterTenant, namespacedTenant, world } from "../../e2e/contract/support/world.ts";
import { hawser, manifest } from "../operator.ts";
import { database, importing, plan, pruneAll, subnets } from "./support.ts";

const DATABASE_DELETES = ["DeleteDBInstance", "DeleteDBCluster"];
const snapshotted = (name: string) => ({ skipFinalSnapshot: false, finalSnapshotIdentifier: name });

/** Deletes the objects, and checks that the provider does with each what its plan said. */
async function deleteAndCompare(tenant: Tenant, objects: any[], plans: Record<string, any>) {
  const exists = (object) =>
    tenant.inventory(object).some(({ id, name }) => [id, name].includes(externalNameOf(object)));
  const existed = objects.map(exists);
  for (const object of objects) await tenant.delete(object);
  for (const object of objects) {
    const { action, problems, deletion } = plans[object.metadata.name];
    if (action === "delete" || action === "release") await tenant.gone(object);
    else {
      const said = action === "refuse" ? problems[0] : deletion.reason;
      const shows = (message: string) =>
        /^a snapshot named/.test(said)
          ? message.includes("SnapshotAlreadyExists")
          : said.includes("paused")
            ? /paused/i.test(message)
            : message.includes(said.replace("the provider waits for ", ""));
      await tenant.when(object, `to say ${said}`, ({ status }) =>
        status.conditions.some((each) => shows(each.message ?? "")),
      );
    }
  }
  for (const [index, object] of objects.entries()) {
    const { action, name, kind, deletion } = plans[object.metadata.name];
    expect(exists(object), `whether AWS has ${name}`).toBe(existed[index] && action !== "delete");
    if (action !== "delete" || !["Instance", "Cluster"].includes(kind)) continue;
    const sent = tenant.accepted(...DATABASE_DELETES).map(({ input }): any => input);
    const request = sent.find((each) => (each.DBInstanceIdentifier ?? each.DBClusterIdentifier) === name);
    expect(request.FinalDBSnapshotIdentifier).toBe(deletion.finalSnapshot);
    if (deletion.automatedBackups) expect(request.DeleteAutomatedBackups).toBe(deletion.automatedBackups === "deleted");
  }
}

test("each database's verdict is what the provider then does", async () => {
  const tenant = await namespacedTenant();
  const held = await tenant.launch(
    database("plain"),
    database("saved", { ...snapshotted("saved-final"), deleteAutomatedBackups: false }),
    database("protected", { deletionProtection: true }),
    database("unlocked", { deletionProtection: false }),
    database("undecided", { skipFinalSnapshot: false }),
    database("taken", snapshotted("old-final")),
    database("kept", {}, { managementPolicies: ["Observe", "Create", "Update"] }),
    database("paused"),
  );
  const modify = { DBInstanceIdentifier: "unlocked", DeletionProtection: true };
  await tenant.outside("rds", "ModifyDBInstance", modify);
  await tenant.outside("rds", "CreateDBSnapshot", { DBInstanceIdentifier: "taken", DBSnapshotIdentifier: "old-final" });
  await tenant.annotate(held[7], { [ANNOTATIONS.paused]: "true" });
  await tenant.says(held[7], "Synced", /ReconcilePaused/);

  const { code, named, summary } = await plan(tenant, pruneAll(tenant));
  const lost = { cause: "pruned", dataLoss: true, loses: "its databases" };
  expect(named.plain.deletion).toEqual({ ...lost, automatedBackups: "deleted" });
  expect(named.saved.deletion).toEqual({ ...lost, finalSnapshot: "saved-final", automatedBackups: "retained" });
  expect(named).toMatchObject({
    protected: { action: "refuse", problems: [expect.stringContaining("deletion protection")] },
    unlocked: { action: "delete", notes: ["the provider first calls ModifyDBInstance"] },
    undecided: { action: "refuse", problems: [expect.stringContaining("set finalSnapshotIdentifier")] },
    taken: { action: "refuse", problems: [expect.stringContaining("old-final exists")] },
    kept: { action: "release", deletion: { dataLoss: false, reason: expect.stringContaining("managementPolicies") } },
    paused: { action: "wait", deletion: { dataLoss: false, loses: "its databases" } },
  });
  expect({ code, ...summary }).toMatchObject({ code: 1, delete: 3, release: 1, refuse: 3, wait: 1, dataLoss: 3 });

  const { stdout } = await hawser(tenant, ["plan", ...pruneAll(tenant)]);
  expect(stdout).toContain(
    [
      "DATA LOSS in 3 resources:",
      `    Instance ${tenant.name}/plain: AWS deletes its databases. NO SNAPSHOT is taken. Its automated backups are deleted.`,
      `    Instance ${tenant.name}/saved: AWS deletes its databases. The final snapshot saved-final is taken first.`,
    ].join("\n"),
  );
  const markdown = await hawser(tenant, ["plan", ...pruneAll(tenant), "-o", "markdown"]);
  expect(markdown.stdout).toMatch(/^### Hawser plan\n\n\*\*Plan: .*3 to delete.*\n\n> \[!CAUTION\]\n> \*\*DATA LOSS/);
  await deleteAndCompare(tenant, held, named);
});

test("a cluster goes only with its instances, and members and replicas lose no data", async () => {
  const tenant = await namespacedTenant();
  const engine = "aurora-postgresql";
  const aurora = (name: string) => [
    manifest("rds/v1beta2/Cluster", name, {
      ...{ engine, masterUsername: "owner", manageMasterUserPassword: true },
      ...snapshotted(`${name}-final`),
    }),
    manifest("rds/v1beta1/ClusterInstance", `${name}-1`, {
      ...{ engine, instanceClass: "db.t4g.medium", clusterIdentifierRef: { name } },
    }),
  ];
  const replica = manifest("rds/v1beta3/Instance", "copy", {
    ...{ identifier: "copy", instanceClass: "db.t4g.micro", replicateSourceDbRef: { name: "source" } },
  });
  const held = await tenant.launch(...aurora("whole"), ...aurora("half"), database("source"), replica);
  const [whole, member, half, , , copy] = held;

  const names = ["cluster.rds/whole", "clusterinstances/whole-1", "Cluster/half", "instance/copy"];
  const { code, named, summary } = await plan(tenant, ["-n", tenant.name, "--delete", ...names]);
  expect(named).toMatchObject({
    whole: { action: "delete", deletion: { cause: "named", dataLoss: true, finalSnapshot: "whole-final" } },
    "whole-1": { action: "delete", deletion: { dataLoss: false, dataStaysIn: { name: "whole", deleted: true } } },
    half: {
      action: "wait",
      deletion: { dataLoss: false, loses: "its databases", reason: expect.stringContaining("half-1") },
      notes: [`still referred to by ClusterInstance ${tenant.name}/half-1 (clusterIdentifier)`],
    },
    copy: { action: "delete", deletion: { dataLoss: false, dataStaysIn: { name: "source", deleted: false } } },
  });
  expect({ code, dataLoss: summary.dataLoss }).toEqual({ code: 2, dataLoss: 1 });
  await deleteAndCompare(tenant, [whole, member, half, copy], named);
});

test("what is orphaned, another's, a stranger's or asked to stay is left in AWS", async () => {
  const tenant = await clusterTenant();
  const orphan = { ...subnets("orphan"), spec: { ...subnets("orphan").spec, deletionPolicy: "Orphan" } };
  const group = manifest("rds/v1beta1/ParameterGroup", "spared", { family: "postgres16", skipDestroy: true });
  const cluster = manifest("rds/v1beta2/Cluster", "replaced", {
    ...{ engine: "aurora-postgresql", masterUsername: "owner", manageMasterUserPassword: true },
    skipFinalSnapshot: true,
  });
  const [holder, ...held] = await tenant.launch(subnets("holder"), orphan, group, cluster);
  const rival = tenant.own(importing(subnets("rival"), externalNameOf(holder)));
  await tenant.create(rival);
  await tenant.says(rival, "Synced", /is held by/);
  const id = { DBClusterIdentifier: externalNameOf(held[2]) };
  await tenant.outside("rds", "DeleteDBCluster", { ...id, SkipFinalSnapshot: true });
  await until("the cluster to go", () => tenant.inventory(held[2]).length === 0);
  const stranger = { ...id, Engine: "aurora-postgresql", MasterUsername: "other", ManageMasterUserPassword: true };
  await tenant.outside("rds", "CreateDBCluster", stranger);

  const leaving = [...held, rival];
  const input = leaving.map(({ apiVersion, kind, metadata: { name } }) => ({ apiVersion, kind, metadata: { name } }));
  const { code, objects, named, stderr } = await plan(tenant, ["--delete", "-"], [...input, subnets("never-applied")]);
  expect(objects.map(({ action, deletion }) => `${action}: ${deletion.reason}`)).toEqual([
    "release: the resource is left in AWS, since deletionPolicy is Orphan",
    "release: the resource is left in AWS, as the spec asks",
    "release: its resource is gone, and the namesake made since is left in AWS",
    `release: the resource is left in AWS, since SubnetGroup ${holder.metadata.name} holds it`,
  ]);
  expect({ code, stderr }).toEqual({
    code: 2,
    stderr: "warning: SubnetGroup never-applied was not found in the cluster, so its deletion is not planned\n",
  });
  await deleteAndCompare(tenant, leaving, named);
});

test("a deletion that cannot be read is not passed off as harmless", async () => {
  const tenant = await namespacedTenant();
  await tenant.launch(database("a", snapshotted("final")), database("b", snapshotted("final")));
  const deny = (operation: string) =>
    world.aws.inject({
      account: tenant.account,
      operation,
      effect: effects.error("AccessDenied", 403),
      times: Infinity,
    });

  deny("DescribeDBSnapshots");
  expect((await plan(tenant, pruneAll(tenant))).named.a).toMatchObject({
    action: "delete",
    notes: [expect.stringContaining("is free is not known"), expect.stringContaining("2 deletions ask for a snapshot")],
  });
  deny("DescribeDBInstances");
  expect(await plan(tenant, pruneAll(tenant))).toMatchObject({ code: 1, summary: { error: 2, release: 0 } });
});
