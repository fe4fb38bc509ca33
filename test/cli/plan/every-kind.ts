import { examples } from "@hawser/testkit/every-family";
import { describe, expect, test } from "vitest";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { plan, pruneAll } from "./support.ts";

const LOSES_DATA = [
  "mq/Broker",
  "rds/Cluster",
  "rds/ClusterSnapshot",
  "rds/DBSnapshotCopy",
  "rds/Instance",
  "rds/Snapshot",
];

const kinds = examples.filter(({ title, family, bound }) => title === `${family.name}/${bound.table.kind}`);

describe.concurrent("the deletion of an example, with all that it needs", () => {
  test.for(kinds)("is planned for $title as it then goes", async ({ title, needs, subject, plan: { uncounted } }) => {
    const tenant = await namespacedTenant();
    const launched = await tenant.launch(...needs);
    const [object] = await tenant.launch(subject);
    const { code, objects } = await plan(tenant, pruneAll(tenant));
    const planned = objects.find(({ kind, name }) => kind === object.kind && name === object.metadata.name);
    expect([code, planned.deletion.dataLoss]).toEqual([2, LOSES_DATA.includes(title)]);

    const before = tenant.inventory(object).length;
    await tenant.remove(object);
    if (!uncounted) expect(tenant.inventory(object)).toHaveLength(before - Number(planned.action === "delete"));
    expect(objects).toHaveLength(launched.filter(({ kind }) => kind !== "Secret").length + 1);
  });
});
