import { ANNOTATIONS, conditionOf } from "@hawser/runtime";
import { externalNameOf, type Tenant } from "@hawser/testkit";
import { families } from "@hawser/testkit/every-family";
import { describe, expect, test } from "vitest";
import { foreign, READER_ROLE } from "../support/foreign-kinds.ts";
import { api, instance, integration, submit, subnetGroup } from "../support/manifests.ts";
import { eventOf } from "../support/observe.ts";
import { namespacedTenant, SCOPES, world } from "../support/world.ts";

const ALWAYS = { resolve: "Always" };
const subnet = (tenant: Tenant, name: string, id?: string, metadata?: object) =>
  foreign(tenant, "ec2/Subnet", name, id, metadata);
const groupOf = (fields: object) => subnetGroup({ forProvider: { subnetIds: undefined, ...fields } });
const shows = (tenant: Tenant, object, field: string, values: string[]) =>
  tenant.when(object, `to show ${values.join()}`, ({ status }) => {
    return status?.atProvider?.[field]?.toSorted().join() === values.join();
  });
/** A selector takes what the provider's watch has shown so far. Refs wait for their targets, and so for all before. */
const providerHasSeen = (tenant: Tenant, ...names: string[]) =>
  tenant.launch({ ...groupOf({ subnetIdRefs: names.map((name) => ({ name })) }), metadata: { name: "witness" } });

describe.concurrent("references", () => {
  test.for(SCOPES)("a $scope ref waits for its target, naming it", async ({ open }) => {
    const tenant = await open();
    const object = await submit(tenant, integration());
    await tenant.says(
      object,
      "Synced",
      /cannot resolve references: spec.forProvider.apiId: API "shop.*" does not exist/,
    );
    await eventOf(tenant, object, "CannotResolveResourceReferences");
    const [target] = await tenant.launch(api());
    expect((await tenant.ready(object)).spec.forProvider.apiId).toBe(externalNameOf(target));
  });

  test("a value wins over a ref, and a ref over a selector, in initProvider too", async () => {
    const tenant = await namespacedTenant();
    const [shop, other] = await tenant.launch(api(), api({ name: "other", labels: { pick: "me" } }));
    const apiIdSelector = { matchLabels: { pick: "me" } };
    const [byValue, byRef, bySelector, initial] = await tenant.launch(
      integration({ name: "by-value", forProvider: { apiId: externalNameOf(other) } }),
      integration({ name: "by-ref", forProvider: { apiIdSelector } }),
      integration({ name: "by-selector", forProvider: { apiIdRef: undefined, apiIdSelector } }),
      integration({ forProvider: { apiIdRef: undefined }, spec: { initProvider: { apiIdRef: { name: "shop" } } } }),
    );
    const parents = [byValue, byRef, bySelector, initial].map(({ status }) => status.atProvider.apiId);
    expect(parents).toEqual([other, shop, other, shop].map(externalNameOf));
    expect(bySelector.spec.forProvider.apiIdRef).toEqual({ name: "other", namespace: tenant.name });
    expect(initial.spec.initProvider.apiId).toBe(externalNameOf(shop));
  });

  test.for(SCOPES)("a $scope list keeps the order of its refs, and sorts what it selects", async ({ open }) => {
    const tenant = await open();
    const ids = { a: "subnet-3", b: "subnet-1", c: "subnet-2", d: "subnet-1" };
    await tenant.create(...Object.entries(ids).map(([name, id]) => subnet(tenant, name, id)));
    await providerHasSeen(tenant, "c", "d");
    const [listed, selected] = await tenant.launch(groupOf({ subnetIdRefs: [{ name: "a" }, { name: "b" }] }), {
      ...groupOf({ subnetIdSelector: {} }),
      metadata: { name: "selected" },
    });
    expect(listed.spec.forProvider.subnetIds).toEqual(["subnet-3", "subnet-1"]);
    expect(selected.spec.forProvider.subnetIds).toEqual(["subnet-1", "subnet-2", "subnet-3"]);
    expect(selected.spec.forProvider.subnetIdRefs).toHaveLength(3);
  });

  test("a required target must have a value, and an optional one may be missing", async () => {
    const tenant = await namespacedTenant();
    const late = await tenant.create(subnet(tenant, "a", "subnet-1"), subnet(tenant, "b"));
    const subnetIdRefs = [{ name: "a" }, { name: "b" }, { name: "c", policy: { resolution: "Optional" } }];
    const object = await submit(tenant, groupOf({ subnetIdRefs }));
    await tenant.says(object, "Synced", /Subnet "b" has no external name yet/);
    await tenant.annotate(late, { [ANNOTATIONS.externalName]: "subnet-2" });
    expect((await tenant.ready(object)).spec.forProvider.subnetIds).toEqual(["subnet-1", "subnet-2"]);
  });

  test("with resolve Always, a new match or a changed target acts at once", async () => {
    const tenant = await namespacedTenant();
    const second = await tenant.create(subnet(tenant, "a", "subnet-1"), subnet(tenant, "b", "subnet-2"));
    const [object] = await tenant.launch(groupOf({ subnetIdSelector: { policy: ALWAYS } }));
    await tenant.create(subnet(tenant, "c", "subnet-3"));
    await shows(tenant, object, "subnetIds", ["subnet-1", "subnet-2", "subnet-3"]);
    await tenant.ready(object);
    await tenant.annotate(second, { [ANNOTATIONS.externalName]: "subnet-4" });
    await shows(tenant, object, "subnetIds", ["subnet-1", "subnet-3", "subnet-4"]);
  });

  test("an edit to resolved refs is warned about, and applied with resolve Always", async () => {
    const tenant = await namespacedTenant();
    await tenant.create(...["a", "b"].map((name) => foreign(tenant, "ec2/SecurityGroup", name, `sg-${name}`)));
    const [object] = await tenant.launch(instance({ forProvider: { vpcSecurityGroupIdRefs: [{ name: "a" }] } }));
    const before = tenant.writes.length;
    for (const names of [["a", "b"], ["b"]]) {
      await tenant.edit(object, { vpcSecurityGroupIdRefs: names.map((name) => ({ name })) });
      const warning = conditionOf(await tenant.ready(object), "Warning");
      expect(warning?.message).toMatch(/vpcSecurityGroupIds is resolved only once, and lacks "sg-b".*Always/);
    }
    expect(tenant.writes.slice(before)).toEqual([]);

    await tenant.edit(object, { vpcSecurityGroupIdRefs: ["a", "b"].map((name) => ({ name, policy: ALWAYS })) });
    const attached = await shows(tenant, object, "vpcSecurityGroupIds", ["sg-a", "sg-b"]);
    expect(conditionOf(attached, "Warning")).toBeUndefined();

    await tenant.edit(object, { vpcSecurityGroupIdRefs: [{ name: "a" }] });
    await tenant.says(object, "Warning", /has 2 entries where vpcSecurityGroupIdRefs has 1/);
  });

  test("matchControllerRef selects siblings, and nothing for an object without a controller", async () => {
    const tenant = await namespacedTenant();
    const controlledBy = async (name: string) => {
      const type = { apiVersion: "v1", kind: "ConfigMap" };
      const { metadata } = await tenant.create({ ...type, metadata: { name, namespace: tenant.name } });
      return { ownerReferences: [{ ...type, name, uid: metadata.uid, controller: true }] };
    };
    const [ours, theirs] = [await controlledBy("ours"), await controlledBy("theirs")];
    const owners = [ours, theirs, {}, ours];
    await tenant.create(...owners.map((owner, index) => subnet(tenant, `s${index}`, `subnet-${index}`, owner)));
    await providerHasSeen(tenant, "s2", "s3");
    const manifest = groupOf({ subnetIdSelector: { matchControllerRef: true } });
    const [sibling] = await tenant.launch({ ...manifest, metadata: { name: "sibling", ...ours } });
    expect(sibling.spec.forProvider.subnetIds).toEqual(["subnet-0", "subnet-3"]);
    await tenant.says(await submit(tenant, manifest), "Synced", /no Subnet matches the selector/);
  });

  test("refs and selectors look in the object's namespace unless they name another", async () => {
    const [tenant, network] = [await namespacedTenant(), await namespacedTenant()];
    const labels = { tier: "private" };
    await network.create(subnet(network, "a", "subnet-1", { labels }), subnet(network, "b", "subnet-2", { labels }));
    const byRef = await submit(tenant, groupOf({ subnetIdRefs: [{ name: "a" }, { name: "b" }] }));
    const bySelector = tenant.own({ ...groupOf({}), metadata: { name: "selected" } });
    bySelector.spec.forProvider.subnetIdSelector = { matchLabels: labels };
    await tenant.says(byRef, "Synced", /Subnet "a" does not exist/);
    await tenant.says(await tenant.create(bySelector), "Synced", /no Subnet matches/);

    const subnetIdRefs = ["a", "b"].map((name) => ({ name, namespace: network.name }));
    await tenant.edit(byRef, { subnetIdRefs });
    await tenant.patch(bySelector, { spec: { forProvider: { subnetIdSelector: { namespace: network.name } } } });
    for (const object of [byRef, bySelector]) {
      const { forProvider } = (await tenant.ready(object)).spec;
      expect(forProvider).toMatchObject({ subnetIds: ["subnet-1", "subnet-2"], subnetIdRefs });
    }
  });

  test("a deleted object resolves nothing, so a lost target cannot hold it", async () => {
    const tenant = await namespacedTenant();
    const target = await tenant.create(subnet(tenant, "a", "subnet-1"), subnet(tenant, "b", "subnet-2"));
    const [object] = await tenant.launch(groupOf({ subnetIdRefs: [{ name: "a" }, { name: "b", policy: ALWAYS }] }));
    await tenant.delete(target);
    await tenant.says(object, "Synced", /Subnet "b" does not exist/);
    await tenant.remove(object);
    expect(tenant.inventory()).toEqual([]);
  });

  test("the documented role covers every other provider's kind that a field refers to", () => {
    const granted = READER_ROLE.rules.flatMap(({ apiGroups, resources }) =>
      apiGroups.flatMap((group) => resources.map((plural) => `${plural}.${group}`)),
    );
    // Any other family has `hawser rbac`.
    const covered = ["apigatewayv2", "ecs", "mq", "rds"];
    const needed = families
      .filter(({ name }) => covered.includes(name))
      .flatMap(({ kinds }) => kinds.flatMap(({ table }) => table.references.map(({ target }) => target)))
      .filter(({ family }) => !covered.includes(family))
      .flatMap(({ family, plural }) => ["aws", "aws.m"].map((scope) => `${plural}.${family}.${scope}.upbound.io`));
    expect(needed).not.toEqual([]);
    expect(needed.filter((name) => !granted.includes(name))).toEqual([]);
  });

  test.for([
    ["watch", true],
    ["update", false],
  ] as const)("the documented binding answers a provider's service account: %s is %s", async ([verb, allowed]) => {
    const type = { apiVersion: "authorization.k8s.io/v1", kind: "SubjectAccessReview" };
    const review = await world.client.create<any>(await world.sandbox.resourceOf(type), {
      ...type,
      metadata: { name: "" },
      spec: {
        user: "system:serviceaccount:crossplane-system:provider-aws-rds-0a1b2c3d",
        groups: ["system:serviceaccounts", "system:serviceaccounts:crossplane-system"],
        resourceAttributes: { group: "kms.aws.upbound.io", resource: "keys", verb },
      },
    });
    expect(review.status.allowed).toBe(allowed);
  });
});
