import { SECRETS } from "@hawser/kube";
import { createOnly, fromCreate, identifierFromProvider, templatedIdentifier } from "@hawser/binding";
import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const service = {
  profile: { regionless: true as const },
  fields: {
    user: { type: "string", required: true },
    label: "string",
    secret: { type: "string", computed: true, sensitive: true },
    hint: { type: "string", computed: true },
  },
  shapes: { Key: { Id: "string", Made: "time", Label: "string", UsedBy: "string" } },
  operations: {
    CreateKey: [
      { User: "string!", Label: "string" },
      { Id: "string", Secret: "string", Hint: "string" },
    ],
    ListKeys: [{ User: "string!" }, { Keys: "list<Key>" }],
    DeleteKey: [{ User: "string!", Id: "string!" }],
  } as any,
};

const bound = bindSmall(service, {
  externalName: identifierFromProvider("Id", { within: "user" }),
  token: "none",
  createdAt: "Made",
  ...{ create: "CreateKey", read: "ListKeys", pickFrom: "Keys", list: "ListKeys", delete: "DeleteKey" },
  fields: {
    label: { update: createOnly },
    secret: { read: fromCreate("Secret"), secret: { publishAs: ["password"] } },
    hint: { read: fromCreate("Hint") },
  },
  hooks: { userOf: ({ resource }: any) => Promise.resolve(resource.UsedBy) },
});

const publishing = (name = "output") => ({ spec: { writeConnectionSecretToRef: { name, namespace: "default" } } });

class Keys extends Scripted {
  keys: any[] = [];
  made = 0;

  constructor(kind = bound) {
    super(kind);
    Object.assign(this.script, {
      CreateKey: () => this.make(),
      ListKeys: () => ({ Keys: this.keys }),
      DeleteKey: ({ Id }) => void (this.keys = this.keys.filter((key) => key.Id !== Id)),
    });
  }

  make(Id = `key-${++this.made}`) {
    this.keys.push({ Id, Made: new Date() });
    return { Id, Secret: `secret-of-${Id}`, Hint: `hint-of-${Id}` };
  }

  /** Runs in place of the next create. */
  once(create: () => unknown) {
    this.script.CreateKey = () => {
      this.script.CreateKey = () => this.make();
      return create();
    };
  }

  /** Has the provider die just before its first write to Kubernetes that mentions `text`, or just after. */
  dieAt(text: string, landed: boolean) {
    this.replicas[0]!.client.options.intercept = async ({ body }, send) => {
      if (!JSON.stringify(body ?? "").includes(text)) return send();
      if (landed) await send();
      this.restart();
      return new Promise(() => undefined);
    };
  }

  get ids() {
    return this.keys.map(({ Id }) => Id);
  }

  launch(ms = 10 * MINUTE) {
    return this.apply({ user: "ann" }, publishing(), ms);
  }

  expectOnly(id: string, ...strangers: string[]) {
    expect(this.ids.toSorted()).toEqual([id, ...strangers].sort());
    expect(this.secret({ name: "output" })).toEqual({ password: `secret-of-${id}` });
    expect([this.conditions, this.status.hint, this.record.name]).toMatchObject([READY, `hint-of-${id}`, id]);
    expect(this.conditions).not.toHaveProperty("Recreated");
    expect(JSON.stringify([this.peek(this.key), this.store.events])).not.toContain("secret-of");
  }
}

const encoded = (text: string) => Buffer.from(text).toString("base64");

describe("one key lives, and its secret is in the connection secret", () => {
  test("with no fault, and after a restart", async () => {
    const k = new Keys();
    await k.launch();
    k.restart();
    await k.wait(PAST_A_POLL);
    k.expectOnly("key-1");
    expect(k.operations).toEqual(["CreateKey"]);
  });

  test.each<[string, (k: Keys) => void, string]>([
    ["a lost request", (k) => k.once(() => raise(timeout())), "key-1"],
    ["a lost response", (k) => k.once(() => [k.make(), raise(timeout())]), "key-2"],
    [
      "a request that lands ten seconds late",
      (k) => k.once(() => [setTimeout(() => k.make(), 10_000), raise(timeout())]),
      "key-2",
    ],
    ["a crash before the id is saved", (k) => k.dieAt("key-1", false), "key-2"],
    ["a crash once the id is saved", (k) => k.dieAt("key-1", true), "key-2"],
    ["a crash before the Secret is written", (k) => k.dieAt(encoded("secret-of-key-1"), false), "key-2"],
    ["a crash once the Secret is written", (k) => k.dieAt(encoded("secret-of-key-1"), true), "key-1"],
  ])("after %s", async (_name, fault, id) => {
    const k = new Keys();
    k.make("older");
    fault(k);
    await k.launch();
    k.expectOnly(id, "older");
  });

  test("when the Secret cannot be written for a while", async () => {
    const k = new Keys();
    const { options } = k.replicas[0]!.client;
    options.intercept = ({ body }, send) =>
      JSON.stringify(body ?? "").includes(encoded("secret-of-key-1")) ? Promise.reject(new Error("no")) : send();
    await k.launch();
    expect(k.conditions.Ready).not.toBe(READY.Ready);
    options.intercept = (_request, send) => send();
    await k.wait();
    k.expectOnly("key-1");
  });
});

function raise(error: Error): never {
  throw error;
}

describe("a stranger's key is never deleted", () => {
  test("if it was made while the provider was down", async () => {
    const k = new Keys();
    k.once(() => {
      k.replicas[0]!.kill();
      raise(timeout());
    });
    await k.launch(60 * MINUTE);
    k.make("theirs");
    k.restart();
    await k.wait();
    k.expectOnly("key-1", "theirs");
  });

  test.each<[string, (k: Keys) => unknown, string]>([
    ["beside ours", (k) => [k.make(), k.make("theirs")], "so has another"],
    ["before ours landed", (k) => [k.make("theirs"), setTimeout(() => k.make(), MINUTE)], "so has another"],
    [
      "a minute after a lost request",
      (k) => setTimeout(() => k.make("theirs"), MINUTE),
      "not at the time of our request",
    ],
    ["and is in use", (k) => [k.make("theirs"), (k.keys[0].UsedBy = "s3")], "s3 uses it"],
  ])("if it appeared %s: the object stops and says so", async (_name, meanwhile, why) => {
    const k = new Keys();
    k.once(() => [meanwhile(k), raise(timeout())]);
    await k.launch();
    expect(k.conditions.Synced).toContain(why);
    await k.remove();
    expect([k.operations, k.peek(k.key)]).toEqual([["CreateKey"], undefined]);
  });

  test("if it is left alone with the object, once a person has deleted the lost key", async () => {
    const k = new Keys();
    k.once(() => [k.make(), k.make("theirs"), raise(timeout())]);
    await k.launch();
    k.keys.shift();
    await k.wait(PAST_A_POLL);
    expect([k.ids, k.conditions.Synced]).toEqual([["theirs"], expect.stringContaining("may be somebody else's")]);

    await k.annotate({ [ANNOTATIONS.record]: null });
    expect(k.conditions.Synced).toContain(`remove the annotation ${ANNOTATIONS.createPending}`);
    await k.annotate({ [ANNOTATIONS.createPending]: null });
    k.expectOnly("key-2", "theirs");
  });

  test("if it is another object's, made at the same time", async () => {
    const k = new Keys();
    k.once(() => [k.make(), raise(timeout())]);
    k.create({ name: "rival" }, { forProvider: { user: "ann" }, ...publishing("other") });
    await k.launch(20 * MINUTE);
    const published = ["output", "other"].map((name) => k.secret({ name })!.password);
    expect(published.sort()).toEqual(k.ids.map((id) => `secret-of-${id}`).sort());
    expect(k.ids).toHaveLength(2);
  });

  test("if it is imported, though its secret cannot be had", async () => {
    const k = new Keys();
    k.make("theirs");
    await k.apply({ user: "ann" }, { ...publishing(), annotations: { [ANNOTATIONS.externalName]: "theirs" } });
    expect([k.conditions, k.writes]).toMatchObject([READY, []]);
  });
});

test("a request that lands a minute late is reported, and the object goes on once a person has deleted its key", async () => {
  const k = new Keys();
  k.once(() => [setTimeout(() => k.make(), MINUTE), raise(timeout())]);
  await k.launch();
  expect(k.conditions.Synced).toContain("key-1 has appeared");
  k.keys = [];
  await k.wait(PAST_A_POLL);
  k.expectOnly("key-2");
});

test("the id reaches the connection secret in the same write as its secret", async () => {
  const hooks = { ...bound.config.hooks, connection: ({ id }: any) => ({ username: id }) };
  const k = new Keys({ ...bound, config: { ...bound.config, hooks } });
  const written: string[] = [];
  k.replicas[0]!.client.options.intercept = ({ body }, send) => {
    written.push(JSON.stringify(body ?? ""));
    return send();
  };
  await k.launch();
  expect(written.filter((body) => body.includes(encoded("secret-of-key-1")))).toEqual([
    expect.stringContaining(`"username":"${encoded("key-1")}"`),
  ]);
});

describe("where a parent has only one, as with a password", () => {
  const single = bindSmall(service, {
    externalName: templatedIdentifier("{user}"),
    createdAt: "Made",
    ...{ create: "CreateKey", read: "ListKeys", pickFrom: "Keys", delete: "DeleteKey", deleteWith: { Id: "key-1" } },
    fields: {
      label: { update: createOnly },
      secret: { read: fromCreate("Secret"), secret: { publishAs: ["password"] } },
      hint: { read: fromCreate("Hint") },
    },
  });

  test("a lost response is repaired", async () => {
    const k = new Keys(single);
    k.once(() => [k.make(), raise(timeout())]);
    await k.launch();
    expect([k.ids, k.secret({ name: "output" })]).toEqual([["key-2"], { password: "secret-of-key-2" }]);
  });

  test("one that a person made while the provider was down is left", async () => {
    const k = new Keys(single);
    k.once(() => {
      k.replicas[0]!.kill();
      raise(timeout());
    });
    await k.launch(60 * MINUTE);
    k.make();
    k.restart();
    await k.wait();
    expect([k.operations, k.conditions.Synced]).toEqual([["CreateKey"], expect.stringContaining("did not create it")]);
  });
});

test("deleting the object after a lost response deletes the key", async () => {
  const k = new Keys();
  k.once(() => [k.make(), k.delete(k.key), raise(timeout())]);
  await k.launch();
  expect([k.ids, k.peek(k.key)]).toEqual([[], undefined]);
});

test("no key is made while its Secret is somebody else's", async () => {
  const k = new Keys();
  k.putSecret({ name: "output" }, { other: "value" });
  await k.launch();
  expect([k.writes, k.conditions.Synced]).toEqual([[], expect.stringContaining("is not a connection secret")]);
});

test("a refused create is tried again, and leaves nothing", async () => {
  const k = new Keys();
  k.once(() => raise(refusal("LimitExceeded")));
  await k.launch();
  k.expectOnly("key-1");
});

test("a deleted Secret is reported, and the key that people may be using stays", async () => {
  const k = new Keys();
  await k.launch();
  k.store.delete(SECRETS, { name: "output", namespace: "default" }, {});
  await k.wait(PAST_A_POLL);
  expect([k.ids, k.conditions.Warning]).toEqual([["key-1"], expect.stringContaining("lacks password")]);
});

test("an object with no connection secret is warned", async () => {
  const k = new Keys();
  await k.apply({ user: "ann" });
  expect([k.ids, k.told("CreatedWithRisk")]).toEqual([["key-1"], [expect.stringContaining("only once")]]);
});
