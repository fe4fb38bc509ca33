import { describe, expect, test } from "vitest";
import { holdingBack, MINUTE, PAST_A_POLL, READY, refusal, updates, Widgets } from "./widget.ts";

describe("a create", () => {
  test.each([
    ["red", [{ CreateWidget: { size: 2, colour: "red" } }, ...updates({ version: "1" })]],
    ["blue", [{ CreateWidget: { size: 2, colour: "blue", version: "1" } }]],
  ])("holds a member back under its condition alone, and applies it before Ready: %s", async (colour, writes) => {
    const w = new Widgets(holdingBack({ version: (spec) => spec.colour === "red" }));
    await w.apply({ colour }, { spec: { initProvider: { version: "1" } } });
    expect(w.accepted).toEqual(writes);
    expect(w.conditions).toMatchObject(READY);
  });

  test("leaves out both kinds of zero, and an update sends only the one that is a value", async () => {
    const w = new Widgets();
    w.defaults = { port: 5432 };
    await w.apply({ port: 0, ceiling: 0 });
    await w.edit({ ceiling: 9 });
    await w.edit({ ceiling: 0 });
    expect(w.accepted).toEqual([{ CreateWidget: { size: 2 } }, ...updates({ ceiling: 9 }, { ceiling: 0 })]);
    expect(w.conditions).toMatchObject(READY);
  });

  test("tells its cautions", async () => {
    const w = new Widgets({ hooks: { cautions: (spec) => (spec.retention ? [] : ["retention is unset"]) } });
    await w.apply();
    expect(w.told("CreatedWithRisk")).toEqual(["retention is unset"]);
  });
});

describe("a refused change", () => {
  test.each(["size", "colour", "version"])("to %s is named, and the others land in one request", async (field) => {
    const w = new Widgets();
    await w.given();
    w.refuse([field]);
    const { [field]: _refused, ...rest } = { size: 3, colour: "red", version: "2" } as Record<string, unknown>;
    await w.edit({ size: 3, colour: "red", version: "2" });
    expect(w.accepted).toEqual(updates(rest));
    expect(w.conditions).toMatchObject({ Ready: "Available", Synced: expect.stringContaining(`applied: ${field})`) });

    w.refuse([]);
    await w.wait();
    expect(w.widget).toMatchObject({ size: 3, colour: "red", version: "2" });
    expect(w.conditions).toMatchObject(READY);
  });

  test("beside another lets the third land, and their parts are not tried on every retry", async () => {
    const w = new Widgets();
    await w.given();
    w.refuse(["size", "colour"]);
    await w.edit({ size: 3, colour: "red", version: "2" });
    expect(w.accepted).toEqual(updates({ version: "2" }));
    expect(w.conditions.Synced).toContain("(not applied: size, colour)");
    w.sent = [];
    await w.wait(3 * MINUTE);
    expect(new Set(w.sent.map((write) => JSON.stringify(write))).size).toBe(1);

    w.refuse(["size"]);
    await w.wait(PAST_A_POLL);
    expect(w.widget.colour).toBe("red");
  });

  test.each([{ together: [["size", "colour"]] }, { fields: { colour: { sendWith: ["size"] } } }])(
    "holds back what is tied to it: %j",
    async (config) => {
      const w = new Widgets(config);
      await w.given();
      w.refuse(["size"]);
      await w.edit({ size: 3, colour: "red", version: "2" });
      expect(w.accepted).toEqual(updates({ version: "2" }));
    },
  );

  test("to one tag holds back neither the other tags nor the settings", async () => {
    const w = new Widgets();
    await w.given({ tags: { old: "1" } });
    w.before = (_operation, { tags = {} }) => {
      if ("cost" in tags) throw refusal("AccessDenied");
    };
    await w.edit({ size: 3, tags: { old: null, cost: "1", team: "shop" } });
    expect(w.accepted).toEqual([
      { Untag: { keys: ["old"] } },
      { Tag: { tags: { team: "shop" } } },
      ...updates({ size: 3 }),
    ]);
    expect(w.conditions.Synced).toMatch(/tag cost: no \(not applied: tags\)$/);
  });

  test("is not looked for in a request whose outcome is unknown", async () => {
    const w = new Widgets();
    await w.given();
    w.before = () => {
      throw refusal().with({ class: "transient", outcome: "unknown" });
    };
    await w.edit({ size: 3, colour: "red" });
    expect(w.sent).toEqual(w.sent.map(() => ({ UpdateWidget: { size: 3, colour: "red" } })));
    expect(w.sent).not.toEqual([]);
  });

  test("does not keep the last step from the changes that landed, which is taken once", async () => {
    const stuck: unknown[] = [];
    const w = new Widgets({ hooks: { finishUpdate: (context) => Promise.resolve(stuck.push(context.stuck) > 0) } });
    await w.given();
    w.refuse(["size"]);
    await w.edit({ size: 3 });
    expect(stuck).toEqual([]);
    await w.edit({ colour: "red" }, 60 * MINUTE);
    expect(stuck).toEqual([true]);
  });

  test("and one that will not settle are each named for what they are", async () => {
    const w = new Widgets();
    await w.given();
    w.before = (_operation, input) => {
      if ("size" in input) throw refusal();
      return {};
    };
    await w.edit({ size: 3, colour: "red" });
    expect(w.accepted).toHaveLength(3);
    expect(w.conditions.Synced).toMatch(/\(not applied: size\); colour still differs after 3 updates/);
  });
});

describe("a new resource with a stuck change", () => {
  const config = { ...holdingBack({ colour: true, protection: true }), neededForReady: ["protection"] };
  const faults = {
    refused: (w: Widgets) => w.refuse(["colour", "protection"]),
    unsettled: (w: Widgets) => (w.before = (operation) => (operation === "UpdateWidget" ? {} : undefined)),
  };

  describe.each(Object.entries(faults))("that is %s", (_name, strike) => {
    test.each([
      ["colour", "Available"],
      ["protection", "Creating"],
    ])("names %s, and is %s", async (field, Ready) => {
      const w = new Widgets(config);
      strike(w);
      await w.apply({ [field]: "on" });
      expect(w.conditions).toMatchObject({ Ready, Synced: expect.stringContaining(field) });
    });
  });

  test("is not Ready while only its state refuses the change", async () => {
    const w = new Widgets(config);
    w.refuse(["colour"], "InvalidWidgetState");
    await w.apply({ colour: "red" });
    expect(w.conditions.Ready).toBe("Creating");
  });
});

describe("a value that was only copied into the spec", () => {
  async function drifted(config = {}, forProvider = {}) {
    const w = new Widgets(config);
    w.defaults = { retention: 7, zone: "a" };
    await w.given(forProvider);
    w.widget.retention = 35;
    return w;
  }

  test("is put back while AWS allows it, and still gives way later", async () => {
    const w = await drifted();
    await w.wait(PAST_A_POLL);
    expect(w.accepted).toEqual(updates({ retention: 7 }));
    w.widget.retention = 35;
    w.refuse(["retention"]);
    await w.wait(PAST_A_POLL);
    expect(w.spec.retention).toBe(35);
  });

  test("gives way to a refusal, after a restart too, and the edit beside it lands", async () => {
    const w = await drifted();
    w.refuse(["retention"]);
    w.restart();
    await w.edit({ size: 3 });
    expect(w.accepted).toEqual(updates({ size: 3 }));
    expect([w.spec.retention, w.conditions]).toMatchObject([35, READY]);
    expect(w.told("FollowedExternalResource")).toHaveLength(1);
  });

  test("gives way at once where it cannot be changed", async () => {
    const w = await drifted();
    Object.assign(w.widget, { retention: 7, zone: "b" });
    await w.wait(PAST_A_POLL);
    expect([w.spec.zone, w.conditions, w.sent]).toMatchObject(["b", READY, []]);
  });

  test.each([
    ["the user gave it", {}, { retention: 7 }, undefined],
    ["it protects data", { neededForReady: ["retention"] }, {}, undefined],
    ["the refusal is of the resource's state", {}, {}, "InvalidWidgetState"],
    ["the refusal is of our rights", {}, {}, "AccessDenied"],
  ])("stays if %s", async (_why, config, forProvider, code) => {
    const w = await drifted(config, forProvider);
    w.refuse(["retention"], code);
    await w.wait(PAST_A_POLL);
    expect([w.spec.retention, w.conditions.Synced]).toEqual([7, expect.stringContaining("not applied: retention")]);
  });

  test("is the user's once edited", async () => {
    const w = await drifted();
    w.refuse(["retention"]);
    await w.edit({ retention: 8 });
    expect([w.spec.retention, w.conditions.Synced]).toEqual([8, expect.stringContaining("not applied: retention")]);
  });
});
