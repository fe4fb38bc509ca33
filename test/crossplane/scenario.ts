/** What the scenarios share: a cluster for each file, and ways to wait. */
import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";
import { type Cluster, startCluster } from "./cluster/cluster.ts";

export let cluster: Cluster;

/** Starts `cluster` for the file's tests, each of which builds on those before it. */
export function useCluster(...options: Parameters<typeof startCluster>) {
  let failed: string | undefined;
  beforeAll(async () => {
    cluster = await startCluster(...options);
  });
  beforeEach(({ task, onTestFailed }) => {
    if (failed) throw new Error(`This needs the earlier step "${failed}" to pass.`);
    onTestFailed(() => void (failed = task.name));
  });
  afterEach(() => expect(cluster.takeFaults(), "crashes and failed probes").toEqual([]));
  afterAll(() => (cluster as Cluster | undefined)?.stop());
}

/** Retries `check` until it stops throwing. The default limit is just short of the providers' poll interval. */
export function eventually<T>(check: () => T | Promise<T>, timeout = 540_000): Promise<T> {
  return vi.waitFor(check, { timeout, interval: 1000 });
}

export const titleOf = ({ kind, metadata }) =>
  `${kind} ${[metadata.namespace, metadata.name].filter(Boolean).join("/")}`;

/** The objects as they are now, in order, with one request for each type. One that is gone is undefined. */
export async function current(objects): Promise<any[]> {
  const types = new Map<string, any>(objects.map((object) => [`${object.apiVersion} ${object.kind}`, object]));
  const all = (await Promise.all([...types.values()].map((type) => cluster.admin.all(type)))).flat();
  return objects.map((object) =>
    all.find((each) => each.apiVersion === object.apiVersion && titleOf(each) === titleOf(object)),
  );
}

/** Says which of the conditions are not True, and why. */
export function unmet(object, types: string[]): string[] {
  return types.flatMap((type) => {
    const condition = conditionOf(object, type);
    const stale = (condition?.observedGeneration ?? Infinity) < object.metadata.generation;
    return condition?.status === "True" && !stale ? [] : `${titleOf(object)} ${type}: ${JSON.stringify(condition)}`;
  });
}

/** Like `toEqual([])`, but its message names each problem in full. */
export function expectNone(problems: string[]) {
  if (problems.length > 0) expect.fail(problems.join("\n"));
}

/** Resolves to the objects once all are Synced and Ready. */
export function ready(objects) {
  expect(objects).not.toEqual([]);
  return eventually(async () => {
    const now = await current(objects);
    expectNone(now.flatMap((each, i) => (each ? unmet(each, ["Synced", "Ready"]) : `${titleOf(objects[i])} is gone`)));
    return now;
  });
}

export function gone(objects) {
  return eventually(async () => {
    const left = (await current(objects)).filter(Boolean);
    expectNone(left.map((each) => `${titleOf(each)} is still there: ${JSON.stringify(each.status?.conditions)}`));
  });
}

/** Null removes an annotation. It retries, since a write needs the conversion webhook of a pod that may be new. */
export async function annotate(objects, annotations: Record<string, string | null>) {
  const patch = { metadata: { annotations } };
  await Promise.all(objects.map((object) => eventually(() => cluster.admin.patch(object, patch))));
}

/** Has the providers that run now look at each managed resource, and waits until they have. */
export async function reconciled(objects) {
  const token = new Date().toISOString();
  await annotate(objects, { [ANNOTATIONS.reconcileRequestedAt]: token });
  await eventually(async () => {
    const waiting = (await current(objects)).filter(({ status }) => status?.lastHandledReconcileAt !== token);
    expectNone(waiting.map((each) => `${titleOf(each)} has not been reconciled`));
  });
  return ready(objects);
}

/** The operations of all calls that could change AWS, refused ones too, from the `since`th call on. */
export const awsWrites = (since = 0) =>
  cluster.aws.calls.slice(since).flatMap(({ mutating, operation }) => (mutating ? operation : []));

export const callsTo = (operation: string) => cluster.aws.calls.filter((call) => call.operation === operation);

export const inventoryOf = (kind: string) => cluster.aws.inventory().filter((resource) => resource.kind === kind);

/** The providers made requests since `time`, and RBAC refused none of them. */
export async function expectNothingForbiddenSince(time: number) {
  const requests = await cluster.audit.requestsSince(time);
  expect(requests).not.toEqual([]);
  expectNone([...new Set(requests.flatMap(({ forbidden, text }) => (forbidden ? `forbidden: ${text}` : [])))]);
}
