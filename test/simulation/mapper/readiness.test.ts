import { SECRETS } from "@hawser/kube";
import { ANNOTATIONS, parseOptions } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { holdingBack, PAST_A_POLL, READY, refusal, Widgets } from "./widget.ts";

const SECOND = 1000;
const withPassword = { passwordSecretRef: { name: "input", namespace: "default", key: "password" } };
const published = { spec: { writeConnectionSecretToRef: { name: "output", namespace: "default" } } };
const pendingSecrets = ({ resource }) => (resource.pendingPassword ? ["password"] : []);
const password = (w: Widgets) => w.secret({ name: "output" })?.password;

describe("a new resource is not Ready", () => {
  test("while a value that it was sent is pending", async () => {
    const w = new Widgets({ ...holdingBack({ size: true }), appliesAtOnce: () => false });
    w.before = (operation) => (operation === "UpdateWidget" ? { pendingSize: 2 } : undefined);
    await w.apply();
    expect(w.conditions.Ready).toBe("Creating: Waiting for AWS to apply size");
    Object.assign(w.widget, { size: 2, pendingSize: undefined });
    await w.wait();
    expect(w.conditions).toMatchObject(READY);
  });

  test("while reads may not show the outage of its last update", async () => {
    const w = new Widgets({ ...holdingBack({ size: true }), staleReads: true });
    await w.apply({}, {}, 29 * SECOND);
    expect([w.widget.size, w.conditions.Ready]).toEqual([2, expect.stringMatching(/^Creating/)]);
    await w.wait(2 * SECOND);
    expect(w.conditions).toMatchObject(READY);
  });

  test("while its password is pending", async () => {
    const w = new Widgets({ ...holdingBack({ password: true }), hooks: { pendingSecrets } });
    w.before = (operation) => (operation === "UpdateWidget" ? { pendingPassword: true } : undefined);
    w.putSecret({ name: "input" }, { password: "first" });
    await w.apply(withPassword, published);
    expect([password(w), w.conditions.Ready]).toEqual([undefined, "Creating: Waiting for the new password to work"]);
    w.widget.pendingPassword = false;
    await w.wait();
    expect([password(w), w.conditions]).toMatchObject(["first", READY]);
  });

  test("while its kind says that it cannot be used", async () => {
    const w = new Widgets({ hooks: { unusable: ({ resource }) => resource.fault as string } });
    w.defaults = { fault: "no task runs" };
    await w.apply();
    expect(w.conditions).toMatchObject({ ...READY, Ready: "Unavailable: no task runs" });
  });
});

describe("a changed password", () => {
  async function changed() {
    const w = new Widgets({ hooks: { pendingSecrets } });
    w.putSecret({ name: "input" }, { password: "first" });
    await w.given(withPassword, published);
    w.putSecret({ name: "input" }, { password: "second" });
    // The reads of these seconds are stale, and show nothing pending.
    await w.wait(10 * SECOND);
    w.widget.pendingPassword = true;
    return w;
  }

  test("is published only once it works, across a restart", async () => {
    const w = await changed();
    w.restart();
    await w.wait(PAST_A_POLL);
    expect([password(w), w.conditions.PendingChanges]).toEqual(["first", expect.stringContaining("password")]);
    w.widget.pendingPassword = false;
    await w.wait(PAST_A_POLL);
    expect([password(w), w.sent.length, w.record.deferred]).toEqual(["second", 1, undefined]);
  });

  test.for([2, 4, 6])("is published before the record forgets it, if it settles %i ms into a pass", async (lead) => {
    const w = await changed();
    w.widget.pendingPassword = false;
    await w.wait(w.record.deferred!.at + parseOptions([], {}).settleMs - lead - Date.now());
    // The pass that makes the Secret again takes a few milliseconds.
    w.store.delete(SECRETS, published.spec.writeConnectionSecretToRef);
    w.patch(w.key, { metadata: { annotations: { look: "again" } } });
    for (let ms = 0; ms < SECOND && w.record.deferred; ms++) await w.wait(1);
    expect([password(w), w.record.deferred]).toEqual(["second", undefined]);
  });

  test("is taken back if a restored Secret has the old one", async () => {
    const w = await changed();
    w.store.delete(SECRETS, withPassword.passwordSecretRef);
    w.putSecret({ name: "input" }, { password: "first" });
    await w.wait();
    expect(w.widget.password).toBe("first");
  });
});

describe("the reboot annotation", () => {
  const hooks = {
    reboot: ({ call }) => call("Reboot", {}),
    awaitingReboot: ({ resource }) => (resource.stale ? ["group g"] : []),
  };
  const ask = (value: string | null) => ({ [ANNOTATIONS.reboot]: value! });
  const REBOOT = { Reboot: {} };

  test("gives one reboot for each new value", async () => {
    const w = new Widgets({ hooks });
    w.defaults = { stale: true };
    await w.given();
    expect(w.conditions.PendingChanges).toBe("DeferredByAWS: group g waits for a reboot");
    await w.annotate(ask("1"));
    w.restart();
    await w.annotate(ask(null));
    await w.annotate(ask("1"));
    expect(w.sent).toEqual([REBOOT]);
    await w.annotate(ask("2"));
    expect([w.sent, w.conditions.Warning]).toEqual([[REBOOT, REBOOT], undefined]);
  });

  test("comes after the edit that it was applied with, even if another is refused", async () => {
    const w = new Widgets({ hooks });
    await w.given();
    w.refuse(["size"]);
    w.patch(w.key, { metadata: { annotations: ask("1") }, spec: { forProvider: { size: 3, colour: "red" } } });
    await w.wait();
    expect(w.accepted).toEqual([{ UpdateWidget: { colour: "red" } }, REBOOT]);
  });

  test.each([undefined, { id: "thing", size: 2, tags: {} }])(
    "does not reboot what it creates or adopts",
    async (widget) => {
      const w = new Widgets({ hooks });
      w.widget = widget;
      await w.apply({}, { annotations: ask("1") }, PAST_A_POLL);
      expect(w.sent).not.toContainEqual(REBOOT);
      expect(w.conditions).toMatchObject(READY);
    },
  );

  test("is tried again after a refusal, and never after a lost answer", async () => {
    const w = new Widgets({ hooks });
    await w.given();
    const errors = [refusal("InvalidWidgetState"), refusal().with({ class: "transient", outcome: "unknown" })];
    w.before = () => {
      if (errors.length > 0) throw errors.shift()!;
    };
    await w.annotate(ask("1"));
    expect([w.sent, w.conditions.Warning]).toEqual([
      [REBOOT, REBOOT],
      expect.stringContaining("may not have happened"),
    ]);
  });

  test.each([
    ["has no effect on this kind", {}, {}],
    ["waits for managementPolicies", { hooks }, { managementPolicies: ["Observe"] }],
  ])("says that it %s", async (told, config, spec) => {
    const w = new Widgets(config);
    await w.given();
    w.patch(w.key, { spec });
    await w.annotate(ask("1"));
    expect([w.sent, w.conditions.Warning]).toEqual([[], expect.stringContaining(told)]);
  });
});
