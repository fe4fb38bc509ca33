/** What a change of package must leave alone. */
import { CRDS } from "@hawser/kube";
import { externalNameOf } from "@hawser/runtime";
import { expect } from "vitest";
import { awsWrites, cluster, current, gone, reconciled, titleOf } from "./scenario.ts";

/** Resolves once the garbage collector has removed an object whose owner was deleted just now. */
async function garbageCollected() {
  const configMap = (metadata) => ({ apiVersion: "v1", kind: "ConfigMap", metadata });
  const [owner] = await cluster.admin.applyAll([configMap({ name: "owner" })]);
  const ownerReferences = [{ apiVersion: "v1", kind: "ConfigMap", name: "owner", uid: owner.metadata.uid }];
  const dependents = await cluster.admin.applyAll([configMap({ name: "dependent", ownerReferences })]);
  await cluster.admin.remove(owner);
  await gone(dependents);
}

const identityOf = ({ metadata }) => ({ name: metadata.name, uid: metadata.uid, deleted: metadata.deletionTimestamp });

async function snapshot(objects) {
  const { admin, aws } = cluster;
  const managed = (await current(objects)).map(async (object, i) => {
    if (!object) return `${titleOf(objects[i])} is gone`;
    const ref = object.spec.writeConnectionSecretToRef;
    const secret = ref && (await admin.secret({ namespace: object.metadata.namespace, ...ref }));
    return { ...identityOf(object), externalName: externalNameOf(object), spec: object.spec, secret };
  });
  const crds = await admin.list(CRDS, { metadataOnly: true });
  return { managed: await Promise.all(managed), crds: crds.map(identityOf), aws: aws.inventory() };
}

/** Over `change`, every object, CRD and connection Secret stays the same, and nothing is written to AWS. */
export async function keepsEverything(objects, change: () => Promise<unknown>) {
  await reconciled(objects);
  const before = await snapshot(objects);
  const calls = cluster.aws.calls.length;

  await change();
  const callsOfOldPods = cluster.aws.calls.length;
  await garbageCollected();
  await reconciled(objects);

  expect(await snapshot(objects)).toEqual(before);
  expect(awsWrites(calls)).toEqual([]);
  expect(cluster.aws.calls.length, "reads by the new pods").toBeGreaterThan(callsOfOldPods);
}
