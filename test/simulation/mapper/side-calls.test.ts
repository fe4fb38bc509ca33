import {
  afterCreate,
  fromResource,
  identifierFromProvider,
  nameAsIdentifier,
  perItem,
  samePolicy,
  toggle,
  via,
} from "@hawser/binding";
import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall, type Service } from "./small-service.ts";

const text = { type: "string", optional: true };
const Arn = "string!";
const service: Service = {
  fields: {
    ...{ enabled: "boolean", policy: "string", days: "number", window: "number" },
    attached: { ...text, many: "set" },
    inline: { type: "block", many: "set", optional: true, attributes: { name: text, body: text } },
  },
  operations: {
    Create: [{ Name: "string!" }],
    GetThing: [{ Arn }, { Arn, Enabled: "boolean", Days: "number", Version: "string", Leaving: "boolean" }],
    GetPolicy: [{ Arn, Version: "string!" }, { Policy: "string" }],
    ListAttached: [
      { Arn, Marker: "string" },
      { Attached: "list<string>", NextMarker: "string" },
    ],
    ListInline: [{ Arn }, { Names: "list<string>" }],
    GetInline: [
      { Arn, Name: "string!" },
      { Name: "string", Body: "string" },
    ],
    PutInline: [{ Arn, Name: "string!", Body: "string!" }],
    DropInline: [{ Arn, Name: "string!" }],
    ...{ Attach: [{ Arn, Item: "string!" }], Detach: [{ Arn, Item: "string!" }] },
    ...{ Enable: [{ Arn }], Disable: [{ Arn }], PutPolicy: [{ Arn, Policy: "string!" }] },
    ...{ PutDays: [{ Arn, Days: "number!" }], DropDays: [{ Arn }], Delete: [{ Arn, Window: "number" }] },
  },
};

const fields: any = {
  enabled: { create: afterCreate, update: toggle("Enable", "Disable", { enclosing: true }) },
  policy: {
    create: afterCreate,
    read: via("GetPolicy", "Policy", { with: { Version: fromResource("Version") } }),
    update: via("PutPolicy"),
    as: "urlEncoded",
    same: samePolicy,
  },
  days: { create: afterCreate, update: via("PutDays"), remove: via("DropDays") },
  attached: {
    create: afterCreate,
    read: via("ListAttached"),
    update: perItem({ add: via("Attach", "Item"), remove: via("Detach", "Item") }),
  },
  inline: {
    create: afterCreate,
    read: via("ListInline", "Names", { each: { operation: "GetInline", as: "Name" } }),
    update: perItem({ add: via("PutInline", "."), remove: via("DropInline", "Name"), key: "name" }),
  },
  window: { steers: "How long it can be got back.", delete: "Window", default: 30 },
};

const bind = (changed = {}) =>
  bindSmall(service, {
    externalName: nameAsIdentifier("Arn", {
      createdAs: "Name",
      full: (name, { account }) => `arn:aws:small::${account}:${name}`,
    }),
    ...{ create: "Create", read: "GetThing", delete: "Delete", notFound: ["Missing"] },
    waitsOn: [{ code: "Malformed", message: /principal/, for: "a new role to reach the service" }],
    fields: { ...fields, ...changed },
    hooks: { scheduledForDeletion: ({ Leaving }: any) => (Leaving ? "Cancel that to get it back" : undefined) },
  });

const ARN = "arn:aws:small::111111111111:thing";

function things() {
  const thing: any = { Arn: ARN, Version: "v7", attached: [], inline: {} };
  const s = new Scripted(bind(), {
    Create: () => void (thing.exists = true),
    GetThing({ Arn }) {
      if (!thing.exists || Arn !== ARN) throw refusal("Missing");
      return thing;
    },
    GetPolicy: ({ Version }) => ({
      Policy: Version === "v7" && thing.policy ? encodeURIComponent(thing.policy) : undefined,
    }),
    ListAttached: ({ Marker = "0" }) => ({
      Attached: thing.attached.slice(+Marker, +Marker + 1),
      NextMarker: +Marker + 1 < thing.attached.length ? String(+Marker + 1) : undefined,
    }),
    ListInline: () => ({ Names: Object.keys(thing.inline) }),
    GetInline: ({ Name }) => ({ Name, Body: thing.inline[Name] }),
    PutInline: ({ Name, Body }) => void (thing.inline[Name] = Body),
    DropInline: ({ Name }) => void Reflect.deleteProperty(thing.inline, Name),
    Attach: ({ Item }) => void thing.attached.push(Item),
    Detach: ({ Item }) => void (thing.attached = thing.attached.filter((each) => each !== Item)),
    Enable: () => void (thing.Enabled = true),
    Disable: () => void (thing.Enabled = false),
    PutPolicy: ({ Policy }) => void (thing.policy = Policy),
    PutDays: ({ Days }) => void (thing.Days = Days),
    DropDays: () => void (thing.Days = undefined),
    Delete: () => void (thing.Leaving = true),
  });
  return { s, thing };
}

const policy = (Action: unknown) => JSON.stringify({ Statement: [{ Effect: "Allow", Action, Resource: "100%" }] });

test("a name is created as it is, and read by its longer form", async () => {
  const { s, thing } = things();
  await s.apply({ policy: policy(["a:B"]) });
  expect(s.writes).toEqual([{ Create: { Name: "thing" } }, { PutPolicy: { Arn: ARN, Policy: policy(["a:B"]) } }]);
  thing.policy = policy("a:B");
  await s.wait(PAST_A_POLL);
  expect([s.writes.length, s.conditions, s.record.name]).toMatchObject([2, READY, "thing"]);
});

test.each([
  [ARN, READY],
  ["arn:aws:small::222222222222:thing", { Synced: expect.stringContaining(`lead to ${ARN}`) }],
])("the external name %s takes no namesake in another account", async (name, conditions) => {
  const { s, thing } = things();
  thing.exists = true;
  await s.apply({}, { annotations: { "crossplane.io/external-name": name } });
  expect([s.writes, s.conditions]).toMatchObject([[], conditions]);
});

test("an enclosing flag is turned on first and off last", async () => {
  const { s } = things();
  await s.given();
  await s.edit({ days: 1, enabled: true });
  await s.edit({ days: 2, enabled: false });
  expect(s.operations).toEqual(["Enable", "PutDays", "PutDays", "Disable"]);
});

test.each([null, 0])("a field that becomes %s is cleared by its own call", async (days) => {
  const { s } = things();
  await s.given({ days: 7 });
  await s.edit({ days });
  await s.wait(PAST_A_POLL);
  expect([s.operations, s.conditions]).toMatchObject([["DropDays"], READY]);
});

test("a set is changed item by item, across pages, and a changed block is put again", async () => {
  const { s } = things();
  const kept = { name: "kept", body: "1" };
  await s.given({
    attached: ["a", "b", "c"],
    inline: [kept, { name: "edited", body: "1" }, { name: "gone", body: "1" }],
  });
  await s.edit({ attached: ["a", "b", "d"], inline: [kept, { name: "edited", body: "2" }] });
  expect(s.writes).toEqual([
    { Detach: { Arn: ARN, Item: "c" } },
    { Attach: { Arn: ARN, Item: "d" } },
    { DropInline: { Arn: ARN, Name: "gone" } },
    { PutInline: { Arn: ARN, Name: "edited", Body: "2" } },
  ]);
  expect(s.conditions).toMatchObject(READY);
});

test("a refused item holds back neither the other items nor other fields", async () => {
  const { s, thing } = things();
  await s.given();
  const { Attach } = s.script;
  s.script.Attach = (input) => {
    if (input.Item === "bad") throw refusal();
    Attach!(input);
  };
  await s.edit({ attached: ["bad", "good"], days: 3 });
  expect([thing.attached, thing.Days, s.conditions.Synced]).toEqual([["good"], 3, expect.stringContaining("bad: no")]);
});

describe.each(["Create", "PutPolicy"])("a role that %s does not know yet", (operation) => {
  function refusing(detail: string) {
    const { s } = things();
    const usual = s.script[operation]!;
    s.script[operation] = () => {
      throw refusal("Malformed", detail);
    };
    return { s, relent: () => (s.script[operation] = usual) };
  }

  test("is a wait, with no warning", async () => {
    const { s, relent } = refusing("bad principal");
    await s.apply({ policy: policy("a:B") }, {}, 20_000);
    expect(s.conditions).toMatchObject({
      Synced: READY.Synced,
      Ready: expect.stringContaining("Waiting for a new role"),
    });
    relent();
    await s.wait(MINUTE);
    expect([s.conditions, s.store.events.filter(({ type }) => type === "Warning")]).toMatchObject([READY, []]);
  });

  test.each([
    ["bad principal", 3 * MINUTE],
    ["bad action", 5000],
  ])("is a failure if it is a %s after %d ms", async (detail, ms) => {
    const { s } = refusing(detail);
    await s.apply({ policy: policy("a:B") }, {}, ms);
    expect(s.conditions.Synced).toMatch(new RegExp(`^ReconcileError: .*${detail}`));
  });
});

describe("a scheduled deletion", () => {
  test("of our own ends the object", async () => {
    const { s } = things();
    await s.given();
    await s.remove();
    expect([s.writes, s.peek(s.key)]).toEqual([[{ Delete: { Arn: ARN, Window: 30 } }], undefined]);
  });

  test("of somebody else's is reported, until it is cancelled", async () => {
    const { s, thing } = things();
    await s.given({ policy: policy("a:B") });
    thing.Leaving = true;
    await s.wait(PAST_A_POLL);
    expect(s.conditions).toMatchObject({
      Ready: expect.stringMatching(/^Unavailable/),
      Synced: expect.stringContaining("Cancel that"),
    });
    thing.Leaving = false;
    await s.wait(PAST_A_POLL);
    expect([s.writes, s.conditions]).toMatchObject([[], READY]);
  });
});

test.each<[object, string]>([
  [{ days: { ...fields.days, update: via("PutDays", "Weeks") } }, "days has no member Weeks in PutDays"],
  [{ days: { ...fields.days, update: via("Enable", "Arn") } }, "days does not fit Arn of Enable"],
  [{ policy: { ...fields.policy, read: via("GetPolicy") } }, "GetPolicy requires Version"],
  [
    { policy: { ...fields.policy, read: via("GetPolicy", "Policy", { with: { Versoin: "1" } }) } },
    "GetPolicy does not take Versoin",
  ],
  [{ policy: { ...fields.policy, update: toggle("Enable", "Disable") } }, "policy is no flag"],
  [{ policy: { ...fields.policy, update: via("GetPolicy", "Version") } }, "GetPolicy is a read"],
  [
    { inline: { ...fields.inline, update: { ...fields.inline.update, key: "title" } } },
    "name one of its fields as the key",
  ],
])("a wrong cell fails the build: %#", (changed, message) => {
  expect(() => bind(changed)).toThrow(message);
});

describe("a resource whose id is the create's token", () => {
  const versions = bindSmall(
    {
      fields: { parent: { type: "string", required: true }, value: { ...text, sensitive: true } },
      operations: {
        Put: [{ Parent: Arn, Token: "string", Value: "string" }],
        GetVersion: [{ Parent: Arn, Id: Arn }, { Id: Arn }],
      },
    },
    {
      externalName: identifierFromProvider("Id", { within: "parent", spelt: "{parent}|{id}" }),
      ...{
        token: "id",
        idempotencyToken: "Token",
        create: "Put",
        read: "GetVersion",
        update: "newRevision",
        notFound: ["Missing"],
      },
    },
  );
  const spec = { parent: "p", valueSecretRef: { name: "input", namespace: "default", key: "value" } };
  function stored(...ids: string[]) {
    const s = new Scripted(versions, {
      Put: ({ Token }) => void ids.push(Token),
      GetVersion({ Id }) {
        if (!ids.includes(Id)) throw refusal("Missing");
        return { Id };
      },
    });
    s.putSecret({ name: "input" }, { value: "first" });
    return { s, ids };
  }

  test("is found after a lost response, and a new secret makes a new revision", async () => {
    const { s, ids } = stored();
    const { Put } = s.script;
    s.script.Put = (input) => {
      (s.script.Put = Put!)(input);
      throw timeout();
    };
    await s.apply(spec);
    expect([s.conditions, s.record.name, ids.length]).toMatchObject([READY, `p|${ids[0]}`, 1]);
    s.putSecret({ name: "input" }, { value: "second" });
    await s.wait(PAST_A_POLL);
    expect([s.writes.map(({ Put }) => Put.Value), s.record.name]).toEqual([["first", "second"], `p|${ids[1]}`]);
  });

  test("is adopted by an external name that holds its parent", async () => {
    const { s } = stored("old");
    await s.apply(spec, { annotations: { [ANNOTATIONS.externalName]: "p|old" } });
    expect([s.conditions, s.writes, s.record.id]).toMatchObject([READY, [], "old"]);
  });
});

test("removing the token sends what the update requires, and a short description keeps its limit", async () => {
  let thing: any;
  const members = { Note: "string", Size: "number!" };
  const bound = bindSmall(
    {
      fields: { note: "string", size: "number" },
      shapes: { Thing: { Id: "string", ...members } },
      operations: {
        Create: [members, { Id: Arn }],
        ListThings: [{}, { Things: "list<Thing>" }],
        Update: [{ Id: Arn, ...members }],
      },
    },
    {
      externalName: identifierFromProvider("Id"),
      token: { field: "note", maxLength: 50 },
      ...{ create: "Create", read: "ListThings", pickFrom: "Things", list: "ListThings", update: "Update" },
    },
  );
  const store = (input) => (thing = { ...input, Id: "1" });
  const s = new Scripted(bound, { Create: store, Update: store, ListThings: () => ({ Things: thing ? [thing] : [] }) });
  await s.apply({ note: "short", size: 3 });
  expect(s.writes.at(-1)).toEqual({ Update: { Id: "1", Note: "short", Size: 3 } });
  await s.remove();
  thing = undefined;
  await s.apply({ note: "x".repeat(50), size: 3 });
  expect([s.writes.findLast(({ Create }) => Create).Create.Note.length, thing.Note]).toEqual([50, "x".repeat(50)]);
});

test("a call that sets any one attribute takes numbers and flags as text", async () => {
  const set = (Key: string) => ({ create: afterCreate, update: via("Put", "Value", { with: { Key }, asText: true }) });
  const bound = bindSmall(
    {
      fields: { enabled: "boolean", days: "number" },
      operations: {
        Create: [{ Name: "string!" }],
        GetThing: [{ Name: "string!" }, { Name: "string!", Enabled: "boolean", Days: "number" }],
        Put: [{ Name: "string!", Key: "string!", Value: "string" }],
      },
    },
    {
      ...{ externalName: nameAsIdentifier("Name"), create: "Create", read: "GetThing", notFound: ["Missing"] },
      fields: { enabled: set("Enabled"), days: set("Days") },
    },
  );
  const thing = { Name: "thing" };
  const s = new Scripted(bound, {
    GetThing: () => thing,
    Put: ({ Key, Value }) => void Object.assign(thing, { [Key]: JSON.parse(Value) }),
  });
  await s.apply({ enabled: true, days: 7 });
  expect(s.writes.map(({ Put }) => [Put.Key, Put.Value]).sort()).toEqual([
    ["Days", "7"],
    ["Enabled", "true"],
  ]);
});
