import { conditionOf } from "@hawser/runtime";
import { deleteCascading, guarded, noWrites, recordOf, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { instance, secretOf } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant, SCOPES, world } from "../../e2e/contract/support/world.ts";
import { rabbit } from "../support/manifests.ts";
import { expectPasswordToSurvive, passwordInAws, storedPassword } from "../support/passwords.ts";

const UNPUBLISHED = { writeConnectionSecretToRef: undefined };

describe.concurrent("a generated password lasts as long as its resource", () => {
  test.for(SCOPES)("it survives the orphaning of a $scope database", async ({ open }) => {
    const tenant = await open();
    const [object] = await tenant.launch(instance());
    const password = passwordInAws(tenant);
    await tenant.orphan(object);
    await expectPasswordToSurvive(tenant, password);
  });

  test("it survives the foreground deletion of a protected database", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance({ forProvider: { deletionProtection: true } }));
    const password = passwordInAws(tenant);
    await deleteCascading(tenant, object, "Foreground");
    await lookAgain(tenant, object);
    await expectPasswordToSurvive(tenant, password);
  });

  test("it stays while AWS is deleting, and then goes with the Secret that we made", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance());
    const password = passwordInAws(tenant);
    world.aws.setTiming({ instanceDeleting: Infinity }, tenant.account);
    await tenant.delete(object);
    await tenant.when(object, "to be deleting", (current) => recordOf(current).deleting?.accepted);
    await lookAgain(tenant, object);
    expect(await storedPassword(tenant)).toBe(password);

    world.aws.setTiming({ instanceDeleting: 0 }, tenant.account);
    await tenant.gone(object);
    await until("the Secret to go", async () => !(await tenant.secret("orders-password")));
  });

  test("a shared Secret loses only the key of the deleted object, and goes with the last", async () => {
    const tenant = await namespacedTenant();
    const ref = (key: string) => ({ passwordSecretRef: { name: "shared", key } });
    const [first] = await tenant.launch(instance({ forProvider: ref("database") }));
    const [second] = await tenant.launch(rabbit({ forProvider: { user: [{ username: "admin", ...ref("broker") }] } }));
    const broker = world.aws.brokerPassword("orders", "admin", { account: tenant.account });

    await tenant.remove(first);
    await until("the first key to go", async () => !(await tenant.secret("shared"))?.database);
    expect(await tenant.secret("shared")).toEqual({ broker });
    await tenant.remove(second);
    await until("the Secret to go", async () => !(await tenant.secret("shared")));
  });

  test("a Secret that a person made is theirs, and keeps the key", async () => {
    const tenant = await namespacedTenant();
    await tenant.setSecret("orders-password", {});
    const [object] = await tenant.launch(instance());
    const password = passwordInAws(tenant);
    await tenant.remove(object);
    expect(await tenant.secret("orders-password")).toEqual({ password });
  });

  test("when lost, it is refilled from the connection Secret", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance());
    const [guard, password] = [noWrites(tenant), passwordInAws(tenant)];
    await tenant.delete(secretOf(tenant, "orders-password"));
    const refilled = until("a refill", () => storedPassword(tenant));
    expect(await guarded(guard, refilled)).toBe(password);
    expect(tenant.isReady(await guarded(guard, lookAgain(tenant, object)))).toBe(true);
  });

  test.for([
    { kind: "Instance", manifest: instance({ spec: UNPUBLISHED }), secret: "orders-password" },
    { kind: "Broker", manifest: rabbit(), secret: "broker-password" },
  ])("when lost for good, the $kind says so and generates no other", async ({ manifest, secret }) => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(manifest);
    const quiet = noWrites(tenant);
    await tenant.delete(secretOf(tenant, secret));
    const guard = async () => {
      if ((await tenant.secret(secret))?.password) expect.fail("another password was generated");
      quiet();
    };
    const reports = (current) => conditionOf(current, "Synced")?.status === "False";
    await guarded(guard, tenant.when(object, "to report the loss", reports));
    expect(conditionOf(await guarded(guard, lookAgain(tenant, object)), "Synced")?.message).toContain(secret);
  });
});
