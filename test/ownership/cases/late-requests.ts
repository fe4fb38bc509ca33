import { setTimeout as sleep } from "node:timers/promises";
import { conditionOf } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { recordOf, SETTLE_MS, type Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, instance } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant, world } from "../../e2e/contract/support/world.ts";
import { passwordInAws } from "../support/passwords.ts";

/** The next such request loses its connection after `meanwhile`, and takes effect once `lands` has resolved. */
function strand({ account }: Tenant, operation: string, meanwhile: () => Promise<unknown>, lands: () => unknown) {
  const act = async ({ hangUp }) => {
    await meanwhile();
    hangUp();
    await lands();
    return "continue" as const;
  };
  return world.aws.inject({ account, operation, effect: { when: "before", act } }).firstHit;
}

/** The spec is edited while a create is stranded, which lands only when the next one has. */
async function createTwice(manifest: object, operation: string, edit: object) {
  const tenant = await namespacedTenant();
  const object = tenant.own(manifest);
  const made = (count: number) => until(`${count} creates`, () => tenant.accepted(operation).length >= count);
  void strand(
    tenant,
    operation,
    () => tenant.edit(object, edit),
    () => made(1),
  );
  world.aws.inject({ account: tenant.account, operation, effect: effects.callback("after", () => made(2)) });
  await tenant.create(object);
  await made(2);
  await tenant.ready(object);
  return { tenant, object };
}

describe.concurrent("a request that lands late", () => {
  test("is deleted as a twin, though the region has been edited", async () => {
    const { tenant, object } = await createTwice(api(), "CreateApi", { region: "eu-west-1" });
    const settled = await tenant.when(object, "to have no leftovers", (current) => !recordOf(current).leftovers);
    expect(tenant.inventory().map(({ id }) => id)).toEqual([recordOf(settled).id]);
  });

  test.for([
    { field: "identifier", edit: { identifier: "edited" } },
    { field: "region", edit: { region: "eu-west-1" } },
  ])("is kept and named if it holds data, though the $field has been edited", async ({ edit }) => {
    const { tenant, object } = await createTwice(instance(), "CreateDBInstance", edit);
    const settled = await lookAgain(tenant, object);
    const twins = tenant.inventory().filter(({ id }) => id !== recordOf(settled).id);
    expect(twins).toHaveLength(1);
    expect(conditionOf(settled, "Warning")?.message ?? "no warning").toContain(twins[0]!.id);
  });

  test("does not leave AWS with a password that the Secret has moved on from", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance());
    const setPassword = (password: string) => tenant.setSecret("orders-password", { password });
    // As late as the settling time covers, but at once if it has been overtaken.
    const overtakenOrDue = () => {
      const due = Date.now() + 0.8 * SETTLE_MS;
      return until("the time to land", () => passwordInAws(tenant) === "the-last-password" || Date.now() >= due);
    };
    const stranded = strand(tenant, "ModifyDBInstance", () => setPassword("the-last-password"), overtakenOrDue);
    await setPassword("a-passing-password");
    const late = await stranded;
    await until("the stranded update to land", () => late.accepted);

    await sleep(SETTLE_MS);
    await lookAgain(tenant, object);
    await tenant.ready(object);
    expect(passwordInAws(tenant)).toBe("the-last-password");
    expect((await tenant.secret("orders-connection"))?.password).toBe("the-last-password");
  });
});
