import { ANNOTATIONS } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { externalNameOf, heldBy, importing, neighbourOf, recordOf, type Tenant, until } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { instance, submit } from "../../e2e/contract/support/manifests.ts";
import { lookAgain } from "../../e2e/contract/support/observe.ts";
import { namespacedTenant } from "../../e2e/contract/support/world.ts";
import { passwordInAws, storedPassword } from "../../ownership/support/passwords.ts";
import { expectMoved, movedTo, moveUntilCut, onlyOurTags, secretMetadata } from "./support.ts";

const WORDS = ["instance/orders"];
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

/** More than a whole move makes, which the last case of each table shows. */
const WRITES = 17;

async function database(toNeighbour: boolean) {
  const tenant = await namespacedTenant();
  const [old] = await tenant.launch(instance());
  const next = toNeighbour ? await neighbourOf(tenant) : tenant;
  const where = toNeighbour ? { toNamespace: next.name, providerConfig: `ProviderConfig/${next.name}` } : {};
  const options = { namespace: tenant.name, toName: "ledger", ...where };
  return { tenant, next, old, options, password: passwordInAws(tenant), check: onlyOurTags(tenant) };
}

async function expectPassword(tenant: Tenant, holder, password) {
  expect(password).toBeDefined();
  expect(await storedPassword(tenant)).toBe(password);
  expect(await tenant.secret("orders-connection")).toMatchObject({ password });
  expect((await secretMetadata(tenant, "orders-connection"))?.ownerReferences).toMatchObject([
    { uid: holder.metadata.uid },
  ]);
  const takers = (await secretMetadata(tenant, "orders-password"))?.annotations?.[ANNOTATIONS.passwordTakers];
  expect(JSON.parse(takers ?? "")).toEqual({
    password: [expect.stringContaining(`/${tenant.name}/${holder.metadata.name}#`)],
  });
}

describe.concurrent.for([
  { what: "a rename", toNeighbour: false },
  { what: "a move to another namespace", toNeighbour: true },
])("$what that is cut off", ({ toNeighbour }) => {
  test.for(upTo(WRITES))("at write %i is finished by a second run, and a rival never wins", async (writes) => {
    const { tenant, next, old, options, password, check } = await database(toNeighbour);
    const annotations = importing(externalNameOf(old));
    const rival = await submit(
      tenant,
      instance({ name: "a-rival", annotations, spec: { writeConnectionSecretToRef: undefined } }),
    );
    await tenant.says(rival, "Synced", new RegExp(heldBy(old)));

    const ended = await moveUntilCut(WORDS, options, writes);
    if (writes === WRITES) expect(ended).toBe(true);
    expect(recordOf(await lookAgain(tenant, rival)).id).toBeUndefined();
    expect(await moveUntilCut(WORDS, options, Infinity)).toBe(true);

    const moved = await expectMoved(next, old, "ledger");
    await tenant.says(rival, "Synced", new RegExp(heldBy(moved)));
    await expectPassword(next, moved, password);
    check();
  });

  // The pause, the copy, the observer, its trial and the two writes that prepare it.
  test.for(upTo(toNeighbour ? 6 : 5))("at write %i can be cancelled, however often that is cut off", async (writes) => {
    const { tenant, next, old, options, password } = await database(toNeighbour);
    const before = tenant.writes.length;
    expect(await moveUntilCut(WORDS, options, writes)).toBe(false);
    for (let allowed = 1; !(await moveUntilCut(WORDS, { ...options, cancel: true }, allowed)); allowed++);

    const resumed = await lookAgain(tenant, await tenant.ready(old));
    expect(recordOf(resumed)).toEqual(recordOf(old));
    expect(Object.keys(resumed.metadata.annotations)).not.toContain(ANNOTATIONS.movingTo);
    expect(await next.get(movedTo(next, old, "ledger"))).toBeUndefined();
    if (toNeighbour) expect(await next.secret("orders-password")).toBeUndefined();
    await expectPassword(tenant, old, password);
    expect(tenant.writes.slice(before)).toEqual([]);
  });
});

test.concurrent(
  "a move that is cancelled during the new object's first pass leaves no claim on the password",
  async () => {
    const { tenant, old, options, password } = await database(false);
    await lookAgain(tenant, old);
    let resolve;
    const cancelled = new Promise<void>((done) => (resolve = done));
    const effect = effects.callback("before", () => cancelled);
    const read = tenant.world.aws.inject({ account: tenant.account, operation: "DescribeDBInstances", effect });
    await moveUntilCut(WORDS, options, 2);
    await read.firstHit;
    await moveUntilCut(WORDS, { ...options, cancel: true }, Infinity);
    resolve();
    await until("the pass to end", () => tenant.world.passes.over(movedTo(tenant, old, "ledger")) > 0);
    await expectPassword(tenant, old, password);
  },
);

describe.concurrent("an old object that is deleted in the middle of a move", () => {
  test("keeps its resource for the new one, and is not resumed by a cancel", async () => {
    const { tenant, old, options, check } = await database(false);
    await moveUntilCut(WORDS, options, 2);
    await tenant.says(old, "Synced", /`hawser move` has not finished/);
    await tenant.delete(old);
    await expect(moveUntilCut(WORDS, { ...options, cancel: true }, Infinity)).rejects.toThrow("so it stays paused");
    await moveUntilCut(WORDS, options, Infinity);
    await expectMoved(tenant, old, "ledger");
    check();
  });
});
