/** The providers start on what each earlier release left behind. upgrade/record.ts adds a release. */
import { ANNOTATIONS } from "@hawser/runtime";
import {
  BRISK,
  expectHeld,
  externalNameOf,
  type Guard,
  guarded,
  noWrites,
  recordOf,
  replace,
  takenUpAgain,
  World,
} from "@hawser/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lookAgain } from "../e2e/contract/support/observe.ts";
import { expectPasswordToSurvive, passwordInAws, storedPassword } from "./support/passwords.ts";
import { USAGE_FINALIZER, usageOf } from "./support/usages.ts";
import { readFixtures } from "./upgrade/fixture.ts";
import { restore } from "./upgrade/restore.ts";
import { NEW_PASSWORD, type STATES } from "./upgrade/states.ts";

const FAMILIES = ["rds", "ecs", "apigatewayv2"];

type Restored = Awaited<ReturnType<typeof restore>> & { quiet: Guard; sent: () => string[] };

const storedRecord = (object) => JSON.parse(object.metadata.annotations[ANNOTATIONS.record]);

describe.for(readFixtures())("after an upgrade from $release", ({ fixture }) => {
  let world: World;
  const states = {} as Record<keyof typeof STATES, Restored>;

  beforeAll(async () => {
    const providerArgs = ["--poll", "1h", ...BRISK];
    world = await World.start({ families: FAMILIES, providerArgs, garbageCollection: true, startProviders: false });
    for (const [name, state] of Object.entries(fixture)) {
      const restored = await restore(world, name, state);
      const { tenant } = restored;
      const from = tenant.writes.length;
      const sent = () => tenant.writes.slice(from).map(({ operation }) => operation);
      states[name] = { ...restored, quiet: noWrites(tenant), sent };
    }
    await Promise.all(FAMILIES.map((family) => world.sandbox.provider(family).start()));
  });
  afterAll(() => world.stop());

  describe("objects at rest", () => {
    test("stay Ready, write nothing to AWS and keep every part of their records", async () => {
      const { tenant, objects, quiet } = states["at-rest"];
      for (const before of objects) {
        await guarded(quiet, lookAgain(tenant, before));
        const after = await guarded(quiet, lookAgain(tenant, before));
        expect(tenant.isReady(after), `${before.kind} is Ready`).toBe(true);
        const applied = { ...storedRecord(before).applied, "?": expect.any(String) };
        expect(storedRecord(after)).toEqual(expect.objectContaining({ ...storedRecord(before), applied, v: 1 }));
        expect([externalNameOf(after), after.spec]).toEqual([externalNameOf(before), before.spec]);
      }
      expect(await storedPassword(tenant)).toBe(passwordInAws(tenant));
    });

    test("get the finalizer on their usages", async () => {
      const { tenant, objects } = states["at-rest"];
      for (const object of objects)
        expect((await tenant.get(usageOf(tenant, object))).metadata.finalizers).toEqual([USAGE_FINALIZER]);
    });

    test("keep a generated password when they are orphaned", async () => {
      const { tenant, objects, quiet } = states["at-rest"];
      const password = passwordInAws(tenant);
      await guarded(quiet, tenant.orphan(objects.find(({ kind }) => kind === "Instance")));
      await expectPasswordToSurvive(tenant, password);
    });

    test("survive kubectl replace", async () => {
      const { tenant, objects, quiet } = states["at-rest"];
      const before = objects.find(({ kind }) => kind === "API");
      const { apiVersion, kind, metadata, spec } = before;
      await replace(tenant, { apiVersion, kind, metadata: { name: metadata.name, namespace: tenant.name }, spec });
      expect(externalNameOf(await guarded(quiet, takenUpAgain(tenant, before)))).toBe(externalNameOf(before));
    });
  });

  describe.concurrent("interrupted work", () => {
    test.for([
      ["database-create-landed", 0],
      ["database-create-lost", 1],
      ["cluster-create-landed", 0],
      ["cluster-create-lost", 1],
      ["api-create-landed", 0],
      ["api-create-lost", 1],
      ["database-not-yet-ready", 0],
    ] as const)("ends in one resource: %s", async ([name, creates]) => {
      const { tenant, objects, finishInAws, sent } = states[name];
      const created = () => sent().filter((operation) => operation.startsWith("Create")).length;
      const guard = () => expect(created(), "creates").toBeLessThanOrEqual(creates);
      await guarded(guard, lookAgain(tenant, objects[0]));
      finishInAws();
      const ready = await guarded(guard, tenant.ready(objects[0]));
      expect(tenant.inventory().map(({ id }) => id)).toEqual([recordOf(ready).id]);
      expect(JSON.stringify(tenant.inventory())).not.toContain("hawser.dev/create-token");
      if (ready.kind !== "Instance") return;
      const { password } = fixture[name]!.secrets.find(
        ({ metadata }) => metadata.name === "orders-password",
      ).stringData;
      expect([passwordInAws(tenant), await storedPassword(tenant)]).toEqual([password, password]);
    });

    test("sends the password that was owed, once", async () => {
      const { tenant, objects, sent } = states["password-owed"];
      // Ready first: a write to the object during the update loses the note of it, and the password is then sent again.
      await lookAgain(tenant, await tenant.ready(objects[0]));
      expect(sent()).toEqual(["ModifyDBInstance"]);
      expect(passwordInAws(tenant)).toBe(NEW_PASSWORD);
      expect((await tenant.secret("orders-connection"))?.password).toBe(NEW_PASSWORD);
    });

    test("sends the delete that AWS had not heard of, once", async () => {
      const { tenant, objects, sent } = states["delete-not-sent"];
      await tenant.gone(objects[0]);
      expect([sent(), tenant.inventory()]).toEqual([["DeleteDBCluster"], []]);
    });

    test("sees an accepted delete to its end, and sends no other", async () => {
      const { tenant, objects, finishInAws, quiet } = states["delete-accepted"];
      await guarded(quiet, lookAgain(tenant, objects[0]));
      finishInAws();
      await guarded(quiet, tenant.gone(objects[0]));
      expect(tenant.inventory()).toEqual([]);
    });
  });

  test("of two objects that share a cluster, the one that created it keeps it", async () => {
    const { tenant, objects, quiet } = states["shared-cluster"];
    const [adopter, creator] = objects;
    await guarded(quiet, lookAgain(tenant, adopter));
    await expectHeld(tenant, adopter, creator, quiet);
    expect(tenant.isReady(await lookAgain(tenant, creator))).toBe(true);
    await guarded(quiet, tenant.remove(adopter));
    expect(tenant.inventory()).toHaveLength(1);
  });
});
