import { expect } from "vitest";
import { faults, MINUTE, named, SECOND } from "../scenario.ts";
import { READY, table } from "../table.ts";
import { REGION } from "../world/world.ts";
import { AT_REST, passwordSecretRef, PAST_A_POLL, published } from "./support.ts";

table("updating", [
  {
    name: "sends an edit once",
    kind: "Cluster",
    steps: (s) => s.given().then(() => s.edit({ size: 3 })),
    writes: ["update thing"],
    conditions: READY,
    record: AT_REST,
    also: (s) => expect(s.door.writes[0]?.call.values).toEqual({ size: 3 }),
  },
  {
    name: "undoes drift at the next poll",
    kind: "Route",
    async steps(s) {
      await s.given();
      s.resource.size = 9;
      await s.wait(PAST_A_POLL);
    },
    writes: ["update route-1"],
    conditions: READY,
    also: (s) => expect(s.resource.size).toBe(2),
  },
  {
    name: "leaves alone what only initProvider sets",
    kind: "Api",
    async steps(s) {
      await s.given({ forProvider: { size: null }, spec: { initProvider: { size: 5 } } });
      expect(s.resource.size).toBe(5);
      s.resource.size = 9;
      await s.wait(PAST_A_POLL);
    },
    writes: [],
    conditions: READY,
  },
  {
    name: "refuses an edited region, and still sends the rest",
    kind: "Api",
    steps: (s) => s.given().then(() => s.edit({ region: "eu-west-1", size: 3 })),
    writes: ["update api-1"],
    conditions: { Ready: "Available", Synced: /region cannot be changed/ },
    record: { place: { region: REGION } },
  },
  {
    name: "reports an update that is always refused",
    kind: "Api",
    async steps(s) {
      await s.given();
      s.strike("update", faults.refused, Infinity);
      await s.edit({ size: 3 });
    },
    writes: [],
    conditions: { Ready: "Available", Synced: /update failed: Throttling/, LastAsyncOperation: /^AsyncUpdateFailure/ },
  },
  {
    name: "slows down after three updates that change nothing, until the spec changes",
    kind: "Api",
    async steps(s) {
      await s.given();
      s.strike("update", faults.ignored, 3);
      await s.edit({ size: 3 });
      expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("size still differs after 3")]);
      await s.edit({ size: 4 }, 5 * SECOND);
    },
    writes: ["update api-1"],
    conditions: READY,
  },
  {
    name: "owes a new password, and does not publish it, until it is accepted",
    kind: "Database",
    async steps(s) {
      s.putSecret({ name: "input" }, { password: "first" });
      await s.given({ forProvider: { passwordSecretRef }, spec: published });
      s.strike("update", faults.refused, 4);
      s.putSecret({ name: "input" }, { password: "second" });
      await s.wait(5 * SECOND);
      expect(s.record).toMatchObject({ applied: { password: "" } });
      expect(s.secret({ name: "output" })?.password).toBe("first");
      s.restart();
      await s.wait();
    },
    writes: ["update db-1"],
    conditions: READY,
    also: (s) => expect([s.resource.password, s.secret({ name: "output" })?.password]).toEqual(["second", "second"]),
  },
]);

table("timeouts", [
  {
    name: "a slow create is reported, across a restart, and then finishes",
    kind: "Cluster",
    cloud: { createMs: () => 4 * MINUTE },
    async steps(s) {
      await s.apply({ annotations: { "hawser.dev/create-timeout": "2m" } }, 110 * SECOND);
      expect(s.conditions.Synced).toBe("ReconcileSuccess");
      s.restart();
      await s.wait(20 * SECOND);
      expect(s.conditions.Synced).toMatch(/^CreateTimedOut/);
      await s.wait();
    },
    writes: ["create thing"],
    conditions: READY,
  },
  {
    name: "a slow delete is reported, and not repeated",
    kind: "Database",
    cloud: { deleteMs: () => 60 * MINUTE },
    steps: (s) => s.given().then(() => s.remove(21 * MINUTE)),
    writes: ["delete db-1"],
    conditions: { Ready: /^Deleting/, Synced: /^DeleteTimedOut/ },
  },
  {
    name: "an unreadable timeout is reported, and stops nothing",
    kind: "Group",
    steps: (s) => s.apply({ annotations: { "hawser.dev/update-timeout": "soon" } }),
    writes: ["create thing"],
    conditions: { Ready: "Available", Synced: /update-timeout is "soon"/ },
  },
]);

table("revisions", [
  {
    name: "an edit makes a revision, and retires the last",
    kind: "Revision",
    steps: (s) => s.given().then(() => s.edit({ size: 3 })),
    writes: ["create thing:2", "delete thing:1", "removeToken thing:2"],
    conditions: READY,
    record: { id: "thing:2", name: "thing", leftovers: undefined },
  },
  {
    name: "a revision whose answer is lost is made once",
    kind: "Revision",
    async steps(s) {
      await s.given();
      s.strike("create", faults.answerLost);
      await s.edit({ size: 3 });
    },
    writes: ["create thing:2", "delete thing:1", "removeToken thing:2"],
    conditions: READY,
    record: { id: "thing:2" },
  },
  {
    name: "a revision in use is kept",
    kind: "Revision",
    async steps(s) {
      await s.given();
      s.resource.usedBy = "a service";
      await s.edit({ size: 3 });
    },
    writes: ["create thing:2", "removeToken thing:2"],
    conditions: READY,
    record: { leftovers: [{ id: "thing:1", role: "superseded" }] },
  },
  {
    name: "adopting a family that differs makes no revision",
    kind: "Revision",
    steps(s) {
      s.byHand({ size: 9 });
      return s.apply(named("thing"));
    },
    writes: [],
    conditions: { ...READY, Warning: /size differs from thing:1/ },
  },
]);
