import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SECRETS } from "@hawser/kube";
import { boundKindOf, exampleOf, recordOf, Tenant, World } from "@hawser/testkit";
import { afterAll, beforeAll, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { makeOldResources } from "./convert/old-resources.ts";
import { runHawser } from "./run-hawser.ts";

let world: World;
beforeAll(async () => {
  world = await World.start({ families: ["apigatewayv2", "ecs", "mq", "rds", "config"] });
});
afterAll(() => world.stop());

const parseAll = (yaml: string) => parseAllDocuments(yaml, { version: "1.1" }).map((document) => document.toJS());

/** A tenant whose account a namespaced object can reach under the same config name. */
async function openTenant() {
  const tenant = await Tenant.open(world);
  const config = { kind: "ClusterProviderConfig", metadata: { name: tenant.name }, spec: tenant.configSpec };
  await world.sandbox.apply<any>([{ apiVersion: "aws.m.upbound.io/v1beta1", ...config }]);
  return tenant;
}

/** Resolves to the objects once each is Ready and has been polled, and to what was written to AWS meanwhile. */
async function adopt(tenant: Tenant, objects: any[]) {
  const before = tenant.writes.length;
  await tenant.create(...objects);
  const managed = objects.filter((object) => boundKindOf(object));
  const ready = await Promise.all(managed.map((object) => tenant.ready(object)));
  await Promise.all(managed.map((object) => tenant.writesOver(object, 2)));
  return { ready, writes: tenant.writes.slice(before).map(({ operation, input }) => ({ operation, input })) };
}

test.concurrent.for(["cluster", "namespaced"])(
  "other providers' objects adopt their resources and write nothing (%s)",
  async (scope, { expect }) => {
    const tenant = await openTenant();
    const words = await makeOldResources(tenant);
    const input = readFileSync(join(import.meta.dirname, "convert/community.yaml"), "utf8")
      .replace(/\$([A-Z_]+)/g, (_match, word) => words[word]!)
      .replaceAll("namespace: default", `namespace: ${tenant.name}`)
      .replaceAll("\nspec:\n", `\nspec:\n  providerConfigRef: {name: ${tenant.name}}\n`);

    const { code, stdout, stderr } = await runHawser(
      ["convert", "-", ...(scope === "cluster" ? [] : ["-n", tenant.name])],
      input,
    );
    expect(stderr).toMatch(/Converted 11 of 12 objects; 0 to resolve.\n$/);
    expect(code).toBe(0);
    expect(await runHawser(["validate", "--strict", "-"], stdout)).toMatchObject({ code: 0, stderr: "" });

    const { ready, writes } = await adopt(tenant, parseAll(stdout));
    expect(writes).toEqual([]);
    expect(ready).toHaveLength(12);
    expect(recordOf(ready.find(({ kind }) => kind === "TaskDefinition")).id).toBe(words.FIRST_REVISION_ARN);

    const [ledger] = ready;
    expect(ledger.spec.forProvider).toMatchObject({ identifier: "ledger", tags: { audited: "no" } });
    await tenant.remove(ledger);
    expect(tenant.accepted("DeleteDBInstance"), "it was to be orphaned").toEqual([]);
  },
);

test.concurrent.for(["rds/InstanceRoleAssociation", "ecs/Service", "mq/User", "apigatewayv2/Route"])(
  "exported objects move into a namespace with their resources: %s",
  async (title, { expect }) => {
    const tenant = await openTenant();
    const { needs, subject } = exampleOf(title);
    const old = (await tenant.launch(...needs, subject)).filter((object) => boundKindOf(object));
    const items = await Promise.all(old.map((object) => tenant.get(object)));

    const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
    const { code, stdout, stderr } = await runHawser(["convert", "-", "-n", tenant.name, "-o", "json"], list);
    expect(code, stderr).toBe(0);
    // The generated passwords are owned by the old objects, which therefore stay.
    for (const object of old) {
      const spec = { managementPolicies: ["Observe"], writeConnectionSecretToRef: null };
      await tenant.ready(await tenant.patch(object, { spec }));
      // As the garbage collector would, had the old object been deleted.
      const published = object.spec.writeConnectionSecretToRef;
      if (published) await world.client.delete(SECRETS, published);
    }

    const { ready, writes } = await adopt(tenant, JSON.parse(stdout).items);
    expect(writes).toEqual([]);
    expect(ready.map((object) => recordOf(object).id)).toEqual(items.map((object) => recordOf(object).id));
  },
);

test.concurrent(
  "what cannot be carried is named on stderr and in the output, without its value",
  async ({ expect }) => {
    const input = `apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBInstance
metadata: {name: ledger}
spec:
  forProvider:
    region: us-east-1
    dbInstanceClass: db.t3.micro
    tdeCredentialPassword: example-only-password
`;
    const lost = "spec.forProvider.tdeCredentialPassword: Hawser's Instance has no such field";
    const { code, stdout, stderr } = await runHawser(["convert", "-"], input);
    expect(code).toBe(2);
    expect(stderr).toBe(`<stdin>:8: not carried: DBInstance ledger: ${lost}\nConverted 1 of 1 object; 1 to resolve.\n`);
    expect(stdout.split("\n")[0]).toBe(`# not carried: ${lost}`);
    expect(stdout).not.toContain("example-only-password");
    expect(await runHawser(["convert", "-"], `${input}---\n[`)).toMatchObject({ code: 1, stdout: "" });
  },
);
