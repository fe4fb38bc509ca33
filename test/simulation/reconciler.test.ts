import { ANNOTATIONS, FINALIZER } from "@hawser/runtime";
import { expect, test } from "vitest";
import { faults, landsAfter, MINUTE, named, Scenario, SECOND } from "./scenario.ts";
import { READY, type Row, table } from "./table.ts";
import { noAnswer } from "./world/client.ts";
import { KIND_NAMES, type KindName, MODELS } from "./world/models.ts";
import { ACCOUNTS, REGION } from "./world/world.ts";

const AT_REST = { attempt: undefined, creating: undefined, updating: undefined, twinSearch: undefined };
const PAST_A_POLL = 11 * MINUTE;

const policies = (...managementPolicies: string[]) => ({ spec: { managementPolicies } });
const passwordSecretRef = { name: "input", namespace: "default", key: "password" };
const published = { writeConnectionSecretToRef: { name: "output", namespace: "default" } };
const generated = { forProvider: { autoGeneratePassword: true, passwordSecretRef }, spec: published };
const reasons = (s: Scenario) => s.store.events.map(({ reason }) => reason);
const creates = (s: Scenario) => s.calls.filter(({ operation }) => operation === "create");

/** What each kind's first resource is called, and the writes that make it. */
const FIRST: Record<KindName, { id: string; writes: string[] }> = {
  Cluster: { id: "thing", writes: ["create thing"] },
  Group: { id: "thing", writes: ["create thing"] },
  Database: { id: "db-1", writes: ["create db-1", "removeToken db-1"] },
  Api: { id: "api-1", writes: ["create api-1", "removeToken api-1"] },
  Revision: { id: "thing:1", writes: ["create thing:1", "removeToken thing:1"] },
  Route: { id: "route-1", writes: ["create route-1"] },
  Setting: { id: "thing", writes: ["create thing"] },
};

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

/** Loses the answer to the first write to Kubernetes that mentions `text`. */
function loseAnswerTo(s: Scenario, text: string) {
  const { options } = s.replicas[0]!.client;
  options.intercept = async ({ body }, send) => {
    if (!JSON.stringify(body).includes(text)) return send();
    options.intercept = undefined;
    await send();
    throw noAnswer();
  };
}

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

table("locating", [
  {
    name: "adopts a namesake without a write, not even of the password",
    kind: "Cluster",
    steps(s) {
      s.byHand({ password: "theirs" });
      s.putSecret({ name: "input" }, { password: "ours" });
      return s.apply({ forProvider: { passwordSecretRef } });
    },
    writes: [],
    conditions: READY,
    record: { id: "thing", created: undefined },
  },
  {
    name: "imports by external name, and fills in what the spec leaves out",
    kind: "Api",
    steps: (s) => s.apply({ ...named(s.byHand({ size: 7 }).id), forProvider: { size: null } }),
    writes: [],
    conditions: READY,
    record: { id: "api-1" },
    also: (s) => expect(s.peek(s.key)?.spec.forProvider.size).toBe(7),
  },
  ...(["Database", "Route"] as const).map((kind): Row => ({
    name: "reports a stranger that holds its key",
    kind,
    steps(s) {
      s.byHand();
      return s.apply();
    },
    writes: [],
    conditions: { Synced: new RegExp(`did not create it.*external-name to ${FIRST[kind].id}`) },
    record: { id: undefined },
  })),
  {
    name: "stops at a resource that took its key during a lost create and differs",
    kind: "Route",
    steps(s) {
      s.strike("create", () => {
        s.byHand({ size: 9 });
        faults.requestLost();
      });
      return s.apply();
    },
    writes: [],
    conditions: { Synced: /cannot determine creation result/ },
    record: { id: undefined },
  },
  {
    name: "creates again what has vanished",
    kind: "Api",
    async steps(s) {
      await s.given();
      s.cloud.deleteByHand(s.resource);
      await s.wait(PAST_A_POLL);
    },
    writes: ["create api-2", "removeToken api-2"],
    conditions: READY,
    record: { id: "api-2" },
    also: (s) => expect(reasons(s)).toContain("RecreatedExternalResource"),
  },
  {
    name: "does not take a failed read for absence",
    kind: "Api",
    async steps(s) {
      await s.given();
      s.strike("read", faults.refused, Infinity);
      await s.wait(PAST_A_POLL);
    },
    writes: [],
    conditions: { Ready: "Available", Synced: /observe failed: Throttling/ },
  },
  {
    name: "puts back an external name that was removed",
    kind: "Api",
    steps: (s) => s.given().then(() => s.annotate({ [ANNOTATIONS.externalName]: null })),
    writes: [],
    conditions: READY,
    also: (s) => expect(s.peek(s.key)?.metadata).toMatchObject(named("api-1")),
  },
  {
    name: "follows an external name to another resource, and leaves the old one",
    kind: "Api",
    steps: (s) => s.given().then(() => s.annotate(named(s.byHand({ tags: s.resource.tags }).id).annotations)),
    writes: [],
    conditions: READY,
    record: { id: "api-2" },
    also: (s) => expect(reasons(s)).toContain("LeftExternalResource"),
  },
  {
    name: "keeps its resource when the external name names nothing",
    kind: "Api",
    steps: (s) => s.given().then(() => s.annotate(named("api-9").annotations)),
    writes: [],
    conditions: { Synced: /"api-9" names no resource/ },
    record: { id: "api-1" },
  },
  {
    name: "creates nothing when its config leads to another account",
    kind: "Api",
    async steps(s) {
      await s.given();
      s.patch(s.key, { spec: { providerConfigRef: { name: "other" } } });
      await s.wait();
    },
    writes: [],
    conditions: { Synced: new RegExp(`in account ${ACCOUNTS.default}.*${ACCOUNTS.other}`) },
  },
  {
    name: "takes its resource up again after a restore from backup",
    kind: "Api",
    async steps(s) {
      await s.given();
      const backup = s.peek(s.key)!;
      s.patch(s.key, { metadata: { finalizers: [] } });
      s.delete(s.key);
      s.store.create(s.resourceOf(s.key), backup);
      await s.wait();
    },
    writes: [],
    conditions: READY,
    record: { id: "api-1" },
  },
]);

table("policies", [
  {
    name: "Observe creates nothing",
    kind: "Group",
    steps: (s) => s.apply(policies("Observe")),
    writes: [],
    conditions: { Ready: /^Unavailable/, Synced: /external resource does not exist/ },
  },
  {
    name: "Observe neither updates nor deletes",
    kind: "Group",
    async steps(s) {
      s.byHand({ size: 9 });
      await s.apply(policies("Observe"));
      expect(s.peek(s.key)?.status).toMatchObject({ atProvider: { size: 9 }, diff: [{ field: "size" }] });
      await s.remove();
    },
    writes: [],
    conditions: "gone",
  },
  {
    name: "without Update, a create is finished and an edit is not sent",
    kind: "Api",
    steps: (s) => s.apply(policies("Observe", "Create")).then(() => s.edit({ size: 3 })),
    writes: FIRST.Api.writes,
    conditions: READY,
    record: { id: "api-1" },
  },
  {
    name: "without LateInitialize, the spec is not filled in",
    kind: "Api",
    steps: (s) => s.given({ ...policies("Observe", "Create", "Update"), forProvider: { size: null } }),
    writes: [],
    conditions: READY,
    also: (s) => expect(s.peek(s.key)?.spec.forProvider).not.toHaveProperty("size"),
  },
  {
    name: "Orphan leaves the resource",
    kind: "Api",
    steps: (s) => s.given({ spec: { deletionPolicy: "Orphan" } }).then(() => s.remove()),
    writes: [],
    conditions: "gone",
  },
  {
    name: "an unsupported set stops the object",
    kind: "Api",
    steps: (s) => s.apply(policies("Create")),
    writes: [],
    conditions: { Synced: /not supported/ },
  },
]);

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

table("deleting", [
  ...KIND_NAMES.map((kind): Row => ({
    name: "deletes once, and lets go when the resource is gone",
    kind,
    async steps(s) {
      await s.given();
      s.delete(s.key);
      await s.clock.runUntil(() => !s.peek(s.key), MINUTE);
    },
    writes: [`delete ${FIRST[kind].id}`],
    conditions: "gone",
    also: (s) => expect(s.cloud.live()).toEqual([]),
  })),
  ...(["requestLost", "answerLost", "crashAfter"] as const).map((fault): Row => ({
    name: `deletes once after ${fault}`,
    kind: "Database",
    async steps(s) {
      await s.given();
      s.strike("delete", faults[fault]);
      await s.remove();
    },
    writes: ["delete db-1"],
    conditions: "gone",
  })),
  {
    name: "finds and deletes what a lost create makes after the object is deleted",
    kind: "Api",
    async steps(s) {
      s.strike("create", landsAfter(80 * SECOND));
      await s.apply({}, SECOND);
      await s.remove();
    },
    writes: ["create api-1", "delete api-1"],
    conditions: "gone",
  },
  {
    name: "leaves a namesake alone when every create was refused",
    kind: "Group",
    async steps(s) {
      s.strike("create", faults.refused, Infinity);
      await s.apply();
      s.byHand();
      await s.remove();
    },
    writes: [],
    conditions: "gone",
  },
  {
    name: "is held up by protection until the spec turns it off",
    kind: "Cluster",
    async steps(s) {
      await s.given({ forProvider: { deletionProtection: true } });
      await s.remove();
      expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("has deletion protection")]);
      await s.edit({ deletionProtection: false });
    },
    writes: ["delete thing"],
    conditions: "gone",
  },
  {
    name: "waits for another controller's finalizer",
    kind: "Api",
    async steps(s) {
      await s.given();
      s.patch(s.key, { metadata: { finalizers: [FINALIZER, "example.test/in-use"] } });
      await s.remove();
    },
    writes: [],
    conditions: { Ready: /^Deleting.*example.test\/in-use/ },
  },
]);

table("pausing", [
  {
    name: "holds back an edit until it is lifted",
    kind: "Api",
    async steps(s) {
      await s.given();
      await s.annotate({ [ANNOTATIONS.paused]: "true" });
      await s.edit({ size: 3 }, PAST_A_POLL);
      expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringMatching(/^ReconcilePaused/)]);
      await s.annotate({ [ANNOTATIONS.paused]: null }, SECOND);
    },
    writes: ["update api-1"],
    conditions: READY,
  },
  {
    name: "holds back a deletion",
    kind: "Api",
    async steps(s) {
      await s.given();
      await s.annotate({ [ANNOTATIONS.paused]: "true" });
      await s.remove();
    },
    writes: [],
    conditions: { Synced: /^ReconcilePaused/ },
  },
]);

table(
  "at rest",
  KIND_NAMES.map((kind) => ({
    name: "shared polls and a restart write nothing, to AWS or to Kubernetes",
    kind,
    async steps(s) {
      s.create({ ...s.key, name: "neighbour" });
      await s.given(MODELS[kind].holdsData ? generated : {});
      const before = [s.store.version, s.store.events.length];
      s.calls.length = 0;
      await s.wait(60 * MINUTE);
      s.restart();
      await s.wait(60 * MINUTE);
      expect([s.store.version, s.store.events.length]).toEqual(before);
      expect(s.calls.filter(({ target }) => target === undefined).length).toBeGreaterThan(10);
    },
    writes: [],
    conditions: READY,
  })),
);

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
