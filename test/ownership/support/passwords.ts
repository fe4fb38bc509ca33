import { SECRETS } from "@hawser/kube";
import { type Tenant, until } from "@hawser/testkit";
import { expect } from "vitest";

/** These name the database and the Secrets of the example of an Instance. */
export const passwordInAws = ({ world, account }: Tenant) => world.aws.masterPassword("orders", { account });
export const storedPassword = async (tenant: Tenant) => (await tenant.secret("orders-password"))?.password;

/** Once the collector has taken the connection Secret, the password is still stored, and out of its reach. */
export async function expectPasswordToSurvive(tenant: Tenant, password: string | undefined) {
  await until("the connection Secret to be collected", async () => !(await tenant.secret("orders-connection")));
  expect(password).toBeDefined();
  expect(await storedPassword(tenant), "the stored password").toBe(password);
  expect(passwordInAws(tenant)).toBe(password);
  const secret = await tenant.world.client.get(SECRETS, { namespace: tenant.name, name: "orders-password" });
  expect(secret && (secret.metadata.ownerReferences ?? []), "the Secret's owners").toEqual([]);
}
