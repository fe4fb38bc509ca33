import { randomUUID } from "node:crypto";
import { apiVersionOf, CRDS, type KubeObject, type Resource } from "@hawser/kube";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { configCrds } from "../../../../codegen/src/emit/config-crds.ts";
import { CONFIG_MAPS, custom, eventually, useCluster } from "../../../kube/test/cluster.ts";
import { answer } from "../../../kube/test/proxy.ts";
import { startWorkload } from "../host/index.ts";
import { grant, hostFor, objectOf, untilServed } from "../host/test/host.ts";
import { FINALIZER } from "../managed/object.ts";
import { configWorkload } from "./index.ts";
import { CONFIG_KINDS, type ConfigKind, USAGE_FINALIZER } from "./kinds.ts";

const cluster = useCluster();
const [legacy, local] = CONFIG_KINDS as [ConfigKind, ConfigKind];
const [WIDGETS, UNREADABLE] = [custom("Widget"), custom("Gadget", "other.test")];
const OTHER = "example.test/other";

beforeAll(async () => {
  for (const crd of configCrds()) await cluster.admin.create(CRDS, crd as any);
  for (const kind of [WIDGETS, UNREADABLE]) await cluster.install(kind);
  for (const kind of [WIDGETS, UNREADABLE, ...CONFIG_KINDS.flatMap(({ config, usage }) => [config, usage])])
    await untilServed(cluster.admin, kind);
  const verbs = ["get", "list", "watch", "create", "update", "patch"];
  await grant(cluster.admin, "provider", [
    { apiGroups: ["aws.upbound.io", "aws.m.upbound.io", WIDGETS.group], resources: ["*"], verbs },
    { apiGroups: [""], resources: ["events", "configmaps"], verbs },
  ]);
});

const absent = (resource: Resource): KubeObject => objectOf(resource, { name: randomUUID(), uid: randomUUID() });

/** No config exists in any of these tests. */
async function setUp() {
  const { admin } = cluster;
  const link = await cluster.connect("provider");
  const keyIn = ({ namespaced }: Resource) => ({
    name: randomUUID(),
    ...(namespaced && { namespace: link.namespace }),
  });
  const requestsFor = ({ metadata }: KubeObject) =>
    link.proxy.seen.filter(({ url }) => url.pathname.endsWith(metadata.name));
  return {
    ...link,
    requestsFor,
    start: () => {
      const host = hostFor(link);
      const running = startWorkload(host, configWorkload(host));
      onTestFinished(() => running.stop());
    },
    /** A second look shows that the first has been acted on. */
    untilRechecked: (owner: KubeObject) => eventually(() => expect(requestsFor(owner).length).toBeGreaterThan(1)),
    create: (resource: Resource, finalizers = [FINALIZER]): Promise<KubeObject> =>
      admin.create(resource, objectOf(resource, { ...keyIn(resource), finalizers })),
    use: async (owner?: KubeObject, { kind = legacy, others = [] as string[], terminating = true } = {}) => {
      const { apiVersion = apiVersionOf(WIDGETS), kind: ownerKind = WIDGETS.kind } = owner ?? {};
      const resourceRef = { apiVersion, kind: ownerKind, name: owner?.metadata.name ?? "none" };
      const providerConfigRef = { name: "absent", kind: kind.config.kind };
      const metadata = {
        ...keyIn(kind.usage),
        finalizers: [USAGE_FINALIZER, ...others],
        labels: { "crossplane.io/provider-config": "absent", "crossplane.io/provider-config-kind": kind.config.kind },
        ownerReferences: owner ? [{ ...resourceRef, uid: owner.metadata.uid, controller: true }] : [],
      };
      const object = await admin.create(kind.usage, objectOf(kind.usage, metadata, { providerConfigRef, resourceRef }));
      if (terminating) await admin.delete(kind.usage, metadata);
      return { object, finalizers: async () => (await admin.get(kind.usage, metadata))?.metadata.finalizers };
    },
  };
}

test("a terminating usage is freed when its owner is gone, replaced, no longer served or not named", async () => {
  const { create, requestsFor, start, use } = await setUp();
  const namesake = await create(WIDGETS);
  const live = await use(absent(WIDGETS), { terminating: false });
  const usages = await Promise.all([
    ...CONFIG_KINDS.map((kind) => use(absent(WIDGETS), { kind })),
    use({ ...namesake, metadata: { ...namesake.metadata, uid: randomUUID() } }),
    use(absent(custom("Sprocket"))),
    use(absent(custom("Widget", "gone.test"))),
    use(),
  ]);
  start();
  for (const { finalizers } of usages) await eventually(async () => expect(await finalizers()).toBeUndefined());
  expect(requestsFor(live.object)).toEqual([]);
});

test("a usage is held until its owner is done, and keeps its other finalizers", async () => {
  const { create, start, untilRechecked, use } = await setUp();
  start();
  const owner = await create(WIDGETS, [FINALIZER, OTHER]);
  await cluster.admin.delete(WIDGETS, owner.metadata);
  const { finalizers } = await use(owner, { others: [OTHER] });
  await untilRechecked(owner);
  expect(await finalizers()).toEqual([USAGE_FINALIZER, OTHER]);

  await cluster.admin.mergePatch(WIDGETS, owner.metadata, { metadata: { finalizers: [OTHER] } });
  await eventually(async () => expect(await finalizers()).toEqual([OTHER]));
});

test("a usage is held for an owner that lives, at any version or scope, or that cannot be read", async () => {
  const { create, proxy, start, untilRechecked, use } = await setUp();
  const failing = absent(WIDGETS);
  proxy.intercept = ({ url }, response) => url.pathname.endsWith(failing.metadata.name) && answer(response, 500);
  const owners = [
    await create(WIDGETS, []),
    { ...(await create(WIDGETS)), apiVersion: `${WIDGETS.group}/v1alpha1` },
    await create(CONFIG_MAPS, []),
    absent(UNREADABLE),
    failing,
  ];
  const usages = await Promise.all(owners.map((owner) => use(owner, { kind: local })));
  start();
  for (const owner of owners) await untilRechecked(owner);
  for (const { finalizers } of usages) expect(await finalizers()).toEqual([USAGE_FINALIZER]);
});

test("a usage that changed since it was read is not written over", async () => {
  const { proxy, requestsFor, start, use } = await setUp();
  const owner = absent(WIDGETS);
  const { object, finalizers } = await use(owner, { others: [OTHER, "example.test/last"] });
  const changed = [USAGE_FINALIZER, OTHER];
  proxy.intercept = ({ isWatch, url }, response) => {
    if (!url.pathname.endsWith(owner.metadata.name)) return isWatch && url.pathname.endsWith("usages");
    void cluster.admin
      .mergePatch(legacy.usage, object.metadata, { metadata: { finalizers: changed } })
      .then(() => answer(response, 200, { metadata: { ...owner.metadata, uid: "another" } }));
    return true;
  };
  start();
  await eventually(() => expect(requestsFor(object).length).toBeGreaterThan(1));
  expect(await finalizers()).toEqual(changed);
});
