/** Orders of events that the simulation meets only once in thousands of histories. */
import { SECRETS } from "@hawser/kube";
import { ANNOTATIONS, conditionOf, isTrue, peerRecord } from "@hawser/runtime";
import { expect } from "vitest";
import { faults, landsAfter, MINUTE, named, type Scenario, SECOND } from "./scenario.ts";
import { READY, table } from "./table.ts";

const OTHER = { name: "other", namespace: "default" };
const passwordSecretRef = { name: "input", namespace: "default", key: "password" };
const output = { name: "output", namespace: "default" };

/** Runs until the cloud has accepted one more write. */
function untilWrite(s: Scenario) {
  const count = s.door.writes.length;
  return s.clock.runUntil(() => s.door.writes.length > count, 5 * MINUTE);
}

table("a lost create of a natural key", [
  {
    name: "keeps the key from another object until it is settled",
    kind: "Route",
    async steps(s) {
      s.strike("create", landsAfter(20 * SECOND));
      await s.apply({}, 5 * SECOND);
      s.create(OTHER, { forProvider: { routeKey: "thing" } });
      await s.wait();
    },
    writes: ["create route-1"],
    conditions: READY,
    also: (s) => expect(s.resource.createdBy).toBe(s.peek(s.key)!.metadata.uid),
  },
  {
    name: "does not take a stranger's resource after an edit of the field that told them apart",
    kind: "Route",
    async steps(s) {
      s.strike("create", faults.requestLost);
      await s.apply({}, SECOND);
      s.byHand({ size: 7 });
      await s.wait(MINUTE);
      await s.edit({ size: 3 });
    },
    writes: [],
    conditions: { Synced: /cannot determine creation result/ },
  },
  ...[
    { when: "before", second: landsAfter(20 * SECOND), untilStranger: (s) => s.wait(33 * SECOND), made: "route-2" },
    { when: "just as", second: faults.responseLost, untilStranger: untilWrite, made: "route-1" },
  ].map(({ when, second, untilStranger, made }) => ({
    name: `does not take for a twin a stranger that gets its old key ${when} its own resource shows under the new one`,
    kind: "Route" as const,
    async steps(s) {
      s.strike("create", faults.requestLost);
      await s.apply({}, SECOND);
      s.strike("create", second);
      await s.edit({ routeKey: "moved" }, SECOND);
      await untilStranger(s);
      s.byHand({ size: 7 });
      await s.wait(15 * SECOND);
      // This takes the evidence away.
      await s.edit({ size: 3 });
    },
    writes: [`create ${made}`, `update ${made}`],
    conditions: READY,
    also: (s) =>
      expect(
        s.cloud
          .live()
          .map(({ key }) => key)
          .toSorted(),
      ).toEqual(["moved", "thing"]),
  })),
  {
    name: "keeps the key while it looks for a twin, which a successor's resource would pass for",
    kind: "Route",
    async steps(s) {
      s.strike("create", faults.requestLost);
      await s.apply({}, 35 * SECOND);
      s.create(OTHER, { forProvider: { routeKey: "thing" } });
      await s.remove();
    },
    writes: ["create route-1", "delete route-1", "create route-2"],
    conditions: "gone",
    also: (s) => expect(s.cloud.resources[1]!.createdAt - s.resource.createdAt).toBeGreaterThanOrEqual(MINUTE),
  },
]);

table("an unanswered request", [
  {
    name: "lands before a setting is reset",
    kind: "Setting",
    async steps(s) {
      await s.given();
      s.strike("update", landsAfter(20 * SECOND));
      await s.edit({ size: 3 }, 500);
      await s.remove();
    },
    writes: ["update thing", "delete thing"],
    conditions: "gone",
  },
  {
    name: "lands before the name is freed, though the resource went by other means",
    kind: "Group",
    async steps(s) {
      await s.given();
      s.strike("delete", landsAfter(20 * SECOND));
      await s.remove(700);
      s.cloud.deleteByHand(s.resource);
      s.create(OTHER, named("thing"));
      await s.wait();
    },
    writes: ["delete thing", "create thing"],
    conditions: "gone",
    also: (s) => expect(s.cloud.live()).toHaveLength(1),
  },
]);

table("an unanswered delete of a namesake", [
  {
    name: "lands before the first holder creates again",
    kind: "Cluster",
    async steps(s) {
      await s.given();
      s.cloud.deleteByHand(s.resource, { atOnce: true });
      s.byHand();
      s.create(OTHER, named("thing"));
      await s.wait();
      s.door.writes.length = 0;
      s.strike("delete", landsAfter(80 * SECOND));
      s.delete(OTHER);
      await s.wait();
    },
    writes: ["delete thing", "delete thing", "create thing"],
    conditions: READY,
  },
]);

table("a late twin", [
  {
    name: "is reported by an object that has stopped over a vanished resource",
    kind: "Database",
    async steps(s) {
      s.strike("create", landsAfter(45 * SECOND));
      s.create(s.key, { forProvider: { deletionProtection: true } });
      await untilWrite(s);
      s.cloud.deleteByHand(s.resource, { atOnce: true });
      await s.wait();
    },
    writes: ["create db-1", "create db-2"],
    conditions: { Synced: /db-1 no longer exists/, Warning: /db-2 was also made for this object/ },
  },
]);

table("a generated password", [
  {
    name: "is the same in AWS and its Secret, when that is deleted just as a new one is accepted",
    kind: "Database",
    async steps(s) {
      const forProvider = { autoGeneratePassword: true, passwordSecretRef };
      await s.given({ forProvider, spec: { writeConnectionSecretToRef: output } });
      s.putSecret(passwordSecretRef, { password: "chosen-by-a-person" });
      await untilWrite(s);
      s.store.delete(SECRETS, passwordSecretRef);
      await s.wait();
    },
    writes: ["update db-1", "update db-1"],
    conditions: READY,
    also(s) {
      const { password } = s.resource;
      expect([s.secret(passwordSecretRef)?.password, s.secret(output)?.password]).toEqual([password, password]);
    },
  },
  {
    name: "is not put back by a replica whose cache of the Secret lags",
    kind: "Database",
    async steps(s) {
      await s.given({ forProvider: { autoGeneratePassword: true, passwordSecretRef } });
      let lagMs = 0;
      s.start({ args: ["--poll", "1s"], watchLag: () => lagMs });
      await s.wait(MINUTE);
      lagMs = 20 * SECOND;
      s.putSecret(passwordSecretRef, { password: "chosen-by-a-person" });
      lagMs = 0;
      await s.wait(2 * MINUTE);
    },
    writes: ["update db-1"],
    conditions: READY,
  },
]);

table("another object", [
  {
    name: "keeps its name from a holder whose own resource vanished in another region",
    kind: "Group",
    async steps(s) {
      await s.given();
      s.create(OTHER, { ...named("thing"), forProvider: { region: "eu-west-1" } });
      await s.edit({ region: "eu-west-1" });
      s.cloud.deleteByHand(s.resource);
      await s.wait();
    },
    writes: ["create thing"],
    conditions: { Synced: /is held by Group "default\/other"/ },
  },
  {
    name: "keeps what it adopted in the second in which a backup of the first holder is restored",
    kind: "Cluster",
    async steps(s) {
      await s.given();
      const backup = structuredClone(s.peek(s.key)!);
      s.patch(s.key, { spec: { managementPolicies: ["Observe"] } });
      await s.remove(MINUTE - (Date.now() % SECOND));
      s.create(OTHER, named("thing"));
      await s.clock.runUntil(() => isTrue(s.peek(OTHER)!, "Ready"), SECOND);
      s.store.create(s.resourceOf(s.key), backup);
      await s.wait();
      s.door.writes.length = 0;
    },
    writes: [],
    conditions: { Synced: /is held by Cluster "default\/other"/ },
  },
  {
    name: "that cannot get as far as its namesake in another account does not hold up a deletion",
    kind: "Cluster",
    async steps(s) {
      await s.given();
      const spec = { providerConfigRef: { kind: "ClusterProviderConfig", name: "other" } };
      s.create(OTHER, { ...named("thing"), spec, forProvider: { passwordSecretRef } });
      await s.wait();
      await s.remove();
    },
    writes: ["delete thing"],
    conditions: "gone",
    also: (s) => expect(conditionOf(s.peek(OTHER)!, "Synced")?.message).toMatch(/input does not exist/),
  },
  {
    name: "whose account is not known does hold it up",
    kind: "Cluster",
    async steps(s) {
      await s.given();
      const spec = { providerConfigRef: { kind: "ClusterProviderConfig", name: "not-applied-yet" } };
      s.create(OTHER, { ...named("thing"), spec });
      await s.remove();
    },
    writes: [],
    conditions: { Synced: /"default\/other", whose account is not known, is waiting to take it over/ },
  },
]);

table("an object that was let go by hand", [
  {
    name: "does not get its resource back from a later kubectl replace",
    kind: "Route",
    async steps(s) {
      await s.given();
      await s.annotate({ [ANNOTATIONS.record]: null, [ANNOTATIONS.externalName]: null });
      s.replace(s.manifest(s.key));
      await s.wait();
    },
    writes: [],
    conditions: { Synced: /this object did not create it/ },
  },
]);

table("an object with full annotations", [
  {
    name: "makes no bid that it could not follow up",
    kind: "Cluster",
    async steps(s) {
      s.byHand();
      await s.apply({ annotations: { filler: "x".repeat(256 * 1024 - 400), [ANNOTATIONS.externalName]: "thing" } });
    },
    writes: [],
    conditions: { Synced: /leave no room/ },
    also: (s) => expect(peerRecord(s.peek(s.key)!)).toBeUndefined(),
  },
]);
