import { type Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { api, instance, secretOf, submit } from "../support/manifests.ts";
import { eventOf, lookAgain } from "../support/observe.ts";
import { namespacedTenant, SCOPES, world } from "../support/world.ts";

const passwordInAws = ({ account }: Tenant) => world.aws.masterPassword("orders", { account });
const publishing = (name: string) => api({ spec: { writeConnectionSecretToRef: { name } } });

describe.concurrent("Secrets", () => {
  test.for(SCOPES)(
    "a $scope connection secret fills in as values appear, and goes with its object",
    async ({ open }) => {
      const tenant = await open();
      world.aws.setTiming({ instanceCreating: Infinity }, tenant.account);
      const object = await submit(tenant, instance());
      const early = await until("the connection secret", () => tenant.secret("orders-connection"));
      const { password } = (await tenant.secret("orders-password"))!;
      expect(password).toMatch(/^[A-Za-z0-9]{27}$/);
      expect(passwordInAws(tenant)).toBe(password);
      expect(early).toEqual({ username: "admin", password, "attribute.password": password });

      world.aws.setTiming({ instanceCreating: 0 }, tenant.account);
      const ready = await tenant.ready(object);
      const { address } = ready.status.atProvider;
      const located = { endpoint: `${address}:3306`, address, host: address, port: "3306" };
      expect(await tenant.secret("orders-connection")).toEqual({ ...early, ...located });
      expect(await tenant.get(secretOf(tenant, "orders-connection"))).toMatchObject({
        type: "connection.crossplane.io/v1alpha1",
        metadata: { ownerReferences: [{ uid: ready.metadata.uid, controller: true }] },
      });
      const logs = world.sandbox.provider("rds").logs();
      expect(JSON.stringify([ready, await tenant.events(object), logs])).not.toContain(password);

      await tenant.remove(object);
      await tenant.gone(secretOf(tenant, "orders-connection"));
      await tenant.gone(secretOf(tenant, "orders-password"));
    },
  );

  test("a changed password reaches AWS at once and exactly once, and then the connection secret", async () => {
    const tenant = await namespacedTenant();
    await tenant.setSecret("orders-password", { password: "the-first-password" });
    const [object] = await tenant.launch(instance());
    expect(passwordInAws(tenant)).toBe("the-first-password");
    const before = tenant.writes.length;

    await tenant.setSecret("orders-password", { password: "the-second-password" });
    const published = async () => (await tenant.secret("orders-connection"))?.password === "the-second-password";
    await until("the new password to be published", published);
    await tenant.setSecret("orders-password", { password: "the-second-password", unrelated: "key" });
    await lookAgain(tenant, await tenant.ready(object));
    expect(tenant.writes.slice(before)).toMatchObject([{ input: { MasterUserPassword: "the-second-password" } }]);
  });

  test("a deleted connection secret or generated password comes back as it was", async () => {
    const tenant = await namespacedTenant();
    const [object] = await tenant.launch(instance());
    const before = tenant.writes.length;
    for (const name of ["orders-connection", "orders-password"]) {
      const content = await tenant.secret(name);
      await tenant.delete(secretOf(tenant, name));
      expect(await until(`${name} to come back`, () => tenant.secret(name))).toEqual(content);
    }
    await lookAgain(tenant, object);
    expect(tenant.writes.slice(before)).toEqual([]);
  });

  test("a connection secret is written even without keys, but never over another's Secret", async () => {
    const tenant = await namespacedTenant();
    await tenant.launch(publishing("taken"));
    expect(await tenant.secret("taken")).toEqual({});
    const rival = await submit(tenant, { ...publishing("taken"), metadata: { name: "rival" } });
    await tenant.says(rival, "Synced", /taken is controlled by API "shop"/);
    await eventOf(tenant, rival, "CannotPublishConnectionDetails");

    await tenant.patch(rival, { spec: { writeConnectionSecretToRef: { name: "aws" } } });
    await tenant.says(rival, "Synced", /aws exists and is not a connection secret/);
    expect((await tenant.get(secretOf(tenant, "aws"))).metadata.ownerReferences).toBeUndefined();
  });

  test("a namespaced object reads and writes Secrets only beside itself", async () => {
    const [tenant, other] = [await namespacedTenant(), await namespacedTenant()];
    await other.setSecret("orders-password", { password: "another-teams-password" });
    const object = tenant.own(instance({ forProvider: { autoGeneratePassword: false } }));
    object.spec.forProvider.passwordSecretRef.namespace = other.name;
    object.spec.writeConnectionSecretToRef.namespace = other.name;
    await tenant.create(object);
    await tenant.says(object, "Synced", new RegExp(`Secret ${tenant.name}/orders-password does not exist`));

    await tenant.edit(object, { autoGeneratePassword: true });
    await tenant.ready(object);
    expect((await tenant.secret("orders-connection"))?.password).toBe(passwordInAws(tenant));
    expect(passwordInAws(tenant)).not.toBe("another-teams-password");
    expect(await other.secret("orders-connection")).toBeUndefined();
    expect(await other.secret("orders-password")).toEqual({ password: "another-teams-password" });
  });

  test("a namespaced ProviderConfig reads Secrets only beside itself, and serves only its namespace", async () => {
    const other = await namespacedTenant();
    await other.setSecret("theirs", { ini: other.ini });
    const secretRef = { namespace: other.name, name: "theirs", key: "ini" };
    const tenant = await namespacedTenant(() => ({ credentials: { source: "Secret", secretRef } }));
    const object = await submit(tenant, api());
    const { message } = await tenant.says(object, "Synced", new RegExp(`Secret ${tenant.name}/theirs does not exist`));
    expect(message).not.toContain(`${other.name}/`);

    await tenant.patch(object, { spec: { providerConfigRef: { name: other.name } } });
    await tenant.says(object, "Synced", new RegExp(`"${other.name}" does not exist in namespace ${tenant.name}`));
    expect(other.calls).toEqual([]);
  });
});
