import { ANNOTATIONS } from "@hawser/runtime";
import { expect } from "vitest";
import { faults, MINUTE, named } from "../scenario.ts";
import { READY, type Row, table } from "../table.ts";
import { KIND_NAMES, MODELS } from "../world/models.ts";
import { ACCOUNTS } from "../world/world.ts";
import { FIRST, generated, passwordSecretRef, PAST_A_POLL, policies, reasons } from "./support.ts";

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
