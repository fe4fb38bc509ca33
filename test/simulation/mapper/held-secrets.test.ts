import { createOnly, identifierFromProvider } from "@hawser/binding";
import { SECRETS } from "@hawser/kube";
import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const INPUT = { name: "input", namespace: "default" };
const spec = { region: "us-east-1", valueSecretRef: { ...INPUT, key: "value" } };

/** Each value is a new revision, which can be read back. */
function open() {
  const values = new Map<string, string>();
  const asked: string[] = [];
  const namesAtCreate: unknown[] = [];
  const bound = bindSmall(
    {
      fields: { value: { type: "string", optional: true, sensitive: true }, label: "string" },
      operations: {
        PutValue: [{ Token: "string", Value: "string", Label: "string" }],
        GetRevision: [{ Id: "string!" }, { Id: "string", Label: "string" }],
      },
    },
    {
      externalName: identifierFromProvider("Id"),
      ...{ token: "id", idempotencyToken: "Token", create: "PutValue", read: "GetRevision", update: "newRevision" },
      notFound: ["InvalidParameterValue"],
      fields: { label: { update: createOnly } },
      hooks: {
        create: ({ externalName }, standard) => (namesAtCreate.push(externalName), standard()),
        holdsSecret: ({ resource }, { value }) => (
          asked.push(value),
          Promise.resolve(values.get(resource.Id) === value)
        ),
      },
    },
  );
  const world = new Scripted(bound, {
    PutValue: ({ Token, Value }) => void values.set(Token, Value),
    GetRevision({ Id }) {
      if (!values.has(Id)) throw refusal();
      return { Id };
    },
  });
  const put = (value: string) => (world.putSecret(INPUT, { value }), world.wait(PAST_A_POLL));
  const makeAgain = (value: string) => (world.store.delete(SECRETS, INPUT), put(value));
  return { world, values, asked, namesAtCreate, put, makeAgain };
}

test("a Secret that is made again is an edit only if its value differs, and nothing else reads the value", async () => {
  const { world, values, asked, namesAtCreate, put, makeAgain } = open();
  await put("one");
  await world.apply(spec);
  await put("two");
  expect(asked).toEqual([]);
  expect(namesAtCreate).toEqual([undefined, [...values.keys()][0]]);

  await makeAgain("two");
  await world.wait(PAST_A_POLL);
  expect([...values.values()]).toEqual(["one", "two"]);
  expect(asked).toEqual(["two"]);

  await makeAgain("three");
  expect([...values.values()]).toEqual(["one", "two", "three"]);
  expect(world.conditions).toMatchObject(READY);
});

test("a Secret that comes only after the adoption is no edit if AWS has its value", async () => {
  const { world, values, put } = open();
  values.set("theirs", "one");
  await world.apply(spec, { annotations: { [ANNOTATIONS.externalName]: "theirs" } });
  await put("one");
  expect(world.writes).toEqual([]);
  expect(world.conditions).toMatchObject(READY);
});
