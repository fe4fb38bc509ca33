import { ANNOTATIONS, FINALIZER } from "@hawser/runtime";
import { expect } from "vitest";
import { faults, landsAfter, MINUTE, SECOND } from "../scenario.ts";
import { READY, type Row, table } from "../table.ts";
import { KIND_NAMES } from "../world/models.ts";
import { FIRST, PAST_A_POLL } from "./support.ts";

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
