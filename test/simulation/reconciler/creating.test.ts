import { ANNOTATIONS, FINALIZER } from "@hawser/runtime";
import { expect, test } from "vitest";
import { faults, landsAfter, MINUTE, Scenario, SECOND } from "../scenario.ts";
import { READY, type Row, table } from "../table.ts";
import { KIND_NAMES } from "../world/models.ts";
import { ACCOUNTS, REGION } from "../world/world.ts";
import { AT_REST, creates, FIRST, generated, loseAnswerTo, passwordSecretRef, reasons } from "./support.ts";

const CREATE_FAULTS = [
  { name: "with no fault", fault: undefined, repeats: false },
  { name: "after a refusal", fault: faults.refused, repeats: true },
  { name: "after a lost request", fault: faults.requestLost, repeats: true, unsure: true },
  { name: "after a lost answer", fault: faults.answerLost, repeats: false },
  { name: "after a crash before the call", fault: faults.crashBefore, repeats: true, unsure: true },
  { name: "after a crash after the call", fault: faults.crashAfter, repeats: false },
  { name: "when the call lands 20 s late", fault: landsAfter(20 * SECOND), repeats: false },
];

table(
  "one resource is created",
  KIND_NAMES.flatMap((kind) =>
    CREATE_FAULTS.map(({ name, fault, repeats, unsure }): Row => {
      // A setting is found whether or not the call landed, so a lost one is made up for as drift.
      const mended = kind === "Setting" && unsure === true;
      return {
        name,
        kind,
        steps(s) {
          if (fault) s.strike("create", fault);
          return s.apply();
        },
        writes: mended ? ["update thing"] : FIRST[kind].writes,
        conditions: READY,
        record: { id: FIRST[kind].id, account: ACCOUNTS.default, place: { region: REGION }, ...AT_REST },
        also(s) {
          const createdBy = s.peek(s.key)?.metadata.uid;
          expect(s.cloud.live()).toMatchObject([{ size: 2, token: undefined, createdBy }]);
          expect(creates(s)).toHaveLength(repeats && !mended ? 2 : 1);
        },
      };
    }),
  ),
);

table("creating", [
  {
    name: "stores the intent and the finalizer before the call",
    kind: "Api",
    steps(s) {
      s.strike("create", (land) => {
        s.replicas[0]!.kill();
        return land();
      });
      return s.apply();
    },
    writes: ["create api-1"],
    conditions: {},
    record: { id: undefined },
    also(s) {
      expect(s.record).toMatchObject({ attempt: { token: s.resource.token } });
      expect(s.peek(s.key)?.metadata.finalizers).toEqual([FINALIZER]);
    },
  },
  {
    name: "waits out the settling time before it repeats a lost create, with the same token",
    kind: "Api",
    async steps(s) {
      s.strike("create", faults.requestLost);
      await s.apply({}, 25 * SECOND);
      expect(s.conditions.Ready).toMatch(/^Creating: Waiting for the outcome of a create/);
      await s.wait();
    },
    writes: FIRST.Api.writes,
    conditions: READY,
    also(s) {
      const [first, second] = creates(s);
      expect(second!.sentAt - first!.sentAt).toBeGreaterThanOrEqual(30 * SECOND);
      expect(second!.values?.token).toBe(first!.values?.token);
    },
  },
  {
    name: "says nothing of a failed create that another replica has gone on without",
    kind: "Api",
    async steps(s) {
      s.strike("create", () => new Promise((resolve) => setTimeout(resolve, 4 * MINUTE)).then(faults.requestLost));
      await s.apply({}, SECOND);
      s.start();
      await s.wait();
    },
    writes: FIRST.Api.writes,
    conditions: READY,
    also: (s) => expect(reasons(s)).not.toContain("CannotCreateExternalResource"),
  },
  {
    name: "reports a create that is always refused",
    kind: "Api",
    steps(s) {
      s.strike("create", faults.refused, Infinity);
      return s.apply();
    },
    writes: [],
    conditions: { Ready: "Creating", Synced: /create failed: Throttling/, LastAsyncOperation: /^AsyncCreateFailure/ },
    record: { id: undefined, attempt: undefined },
  },
  {
    name: "creates once when the answer to the intent is lost",
    kind: "Api",
    steps(s) {
      loseAnswerTo(s, ANNOTATIONS.createPending);
      return s.apply();
    },
    writes: FIRST.Api.writes,
    conditions: READY,
  },
  {
    name: "saves the id although the object was edited during the call",
    kind: "Api",
    steps(s) {
      s.strike("create", (land) => {
        s.patch(s.key, { spec: { forProvider: { size: 3 } } });
        return land();
      });
      return s.apply();
    },
    writes: ["create api-1", "update api-1", "removeToken api-1"],
    conditions: READY,
    also: (s) => expect(s.resource.size).toBe(3),
  },
  {
    name: "does not take a lagging read for absence",
    kind: "Api",
    cloud: { readLag: () => 20 * SECOND },
    steps: (s) => s.apply(),
    writes: FIRST.Api.writes,
    conditions: READY,
  },
  {
    name: "creates once under a second replica with a stale cache",
    kind: "Api",
    async steps(s) {
      s.start({ watchLag: () => 3 * SECOND });
      await s.wait(SECOND);
      await s.apply();
    },
    writes: FIRST.Api.writes,
    conditions: READY,
    also: (s) => expect(s.replicas[1]!.passes).toBeGreaterThan(0),
  },
  {
    name: "sends nothing from a replica that is not the leader",
    kind: "Api",
    steps(s) {
      s.replicas[0]!.isLeader = false;
      return s.apply();
    },
    writes: [],
    conditions: { Synced: /not the leader/ },
  },
  {
    name: "sends a generated password, and publishes it",
    kind: "Database",
    steps: (s) => s.apply(generated),
    writes: FIRST.Database.writes,
    conditions: READY,
    also(s) {
      expect(s.resource.password).toHaveLength(27);
      expect(s.secret({ name: "input" })).toEqual({ password: s.resource.password });
      expect(s.secret({ name: "output" })).toMatchObject({ password: s.resource.password });
    },
  },
  {
    name: "waits for a password's Secret",
    kind: "Cluster",
    async steps(s) {
      await s.apply({ forProvider: { passwordSecretRef } });
      expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("default/input does not exist")]);
      s.putSecret({ name: "input" }, { password: "first" });
      await s.wait();
    },
    writes: ["create thing"],
    conditions: READY,
    also: (s) => expect(s.resource.password).toBe("first"),
  },
]);

table("twins", [
  {
    name: "a twin that lands after the repeat is deleted",
    kind: "Api",
    steps(s) {
      s.strike("create", landsAfter(45 * SECOND));
      return s.apply();
    },
    writes: ["create api-1", "removeToken api-1", "create api-2", "delete api-2"],
    conditions: READY,
    record: { id: "api-1", leftovers: undefined, ...AT_REST },
  },
  {
    name: "a twin in use is kept, and reported",
    kind: "Api",
    steps(s) {
      s.strike("create", landsAfter(45 * SECOND));
      s.door.onWrite(({ resource }) => (resource!.usedBy = "a stage"));
      return s.apply();
    },
    writes: ["create api-1", "removeToken api-1", "create api-2"],
    conditions: { ...READY, Warning: /api-2 was also made.*a stage uses it/ },
    record: { id: "api-1", leftovers: [{ id: "api-2", role: "twin" }] },
  },
  {
    name: "a deleted object waits for the twin that may still land",
    kind: "Api",
    async steps(s) {
      s.strike("create", landsAfter(60 * SECOND));
      await s.apply({}, 40 * SECOND);
      await s.remove();
    },
    writes: ["create api-1", "removeToken api-1", "delete api-1", "create api-2", "delete api-2"],
    conditions: "gone",
  },
]);

test("a seed decides a whole history, tokens and passwords included", async () => {
  async function history(seed: number) {
    const s = new Scenario({ kind: "Database", seed, cloud: { latency: () => Math.random() * 100 } });
    const changes: string[] = [];
    s.store.onChange(({ text }) => changes.push(`${Date.now()} ${text}`));
    s.strike("create", faults.crashAfter);
    await s.apply(generated).finally(() => s.close());
    return changes;
  }
  const first = await history(1);
  expect(await history(2)).not.toEqual(first);
  expect(await history(1)).toEqual(first);
});
