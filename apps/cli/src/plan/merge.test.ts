import { expect, test } from "vitest";
import { applyOver } from "./merge.ts";

const object = (forProvider: object, metadata = {}): any => ({
  apiVersion: "v1",
  kind: "Thing",
  metadata: { name: "a", ...metadata },
  spec: { forProvider },
});

const RECORD = { "hawser.dev/record": "{}" };
const live = { kept: 1, dropped: 2, lateInitialised: 3, tags: { ours: "a", provider: "b" } };
const next = object({ kept: 5, nulled: null, tags: {} });
const expected = { kept: 5, lateInitialised: 3, tags: { provider: "b" } };

test("a client-side apply drops only what the last one set", () => {
  const last = JSON.stringify(object({ kept: 1, dropped: 2, tags: { ours: "a" } }, { annotations: { note: "x" } }));
  const annotations = { ...RECORD, note: "x", "kubectl.kubernetes.io/last-applied-configuration": last };
  const applied = applyOver(object({ ...live, nulled: 4 }, { annotations }), next);
  expect(applied.spec.forProvider).toEqual(expected);
  expect(applied.metadata.annotations).toMatchObject(RECORD);
  expect(applied.metadata.annotations.note).toBeUndefined();
});

test("a server-side apply drops only what an apply owns", () => {
  const owning = (operation: string, fields: object) => ({
    operation,
    fieldsV1: { "f:spec": { "f:forProvider": fields } },
  });
  const managedFields = [
    owning("Apply", { "f:kept": {}, "f:dropped": {}, "f:tags": { "f:ours": {} } }),
    owning("Update", { "f:lateInitialised": {}, "f:tags": { "f:provider": {} } }),
  ];
  expect(applyOver(object(live, { managedFields }), next).spec.forProvider).toEqual(expected);
  const withoutTags = applyOver(object(live, { managedFields }), object({ kept: 5 }));
  expect(withoutTags.spec.forProvider).toEqual(expected);
});
