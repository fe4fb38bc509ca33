/** Resources whose ids AWS chooses, and that it keeps for a while after a delete or does not keep at all. */
import { createOnly, fromCreate, identifierFromProvider, writeOnly } from "@hawser/binding";
import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const Id = "string!";
const members = { Slot: "string", Note: "string" };

function things(more: object, known: Record<string, any> = {}) {
  const bound = bindSmall(
    {
      fields: { slot: "string", note: "string" },
      operations: {
        Create: [members, { Id }],
        GetThing: [{ Id }, { Id, ...members, Leaving: "boolean" }],
        Update: [{ Id, ...members }],
      },
    },
    {
      externalName: identifierFromProvider("Id"),
      token: { field: "note" },
      ...{ create: "Create", read: "GetThing", update: "Update", notFound: ["Missing"] },
      protectedWhen: () => true,
      hooks: {
        scheduledForDeletion: ({ Leaving }: any) => (Leaving ? "Cancel that" : undefined),
        candidates: (_context, _key, token) =>
          Promise.resolve(Object.keys(known).filter((id) => token === undefined || known[id].Note?.includes(token))),
      },
      ...more,
    },
  );
  return new Scripted(bound, {
    Create: (input) => (known.made = { ...input, Id: "made" }),
    Update: (input) => void Object.assign(known[input.Id], input),
    GetThing({ Id }) {
      if (Id === "closed") throw refusal("AccessDenied");
      if (!known[Id]) throw refusal("Missing");
      return known[Id];
    },
  });
}

function loseAnswerOnce(s: Scripted, operation: string) {
  const answer = s.script[operation]!;
  s.script[operation] = (input) => {
    (s.script[operation] = answer)(input);
    throw timeout();
  };
}

test("the search after a lost create is told the token, and so need not read what is closed to it", async () => {
  const s = things({}, { closed: { Note: "[hawser:another]" } });
  loseAnswerOnce(s, "Create");
  await s.apply({ note: "mine" });
  expect([s.conditions, s.record.id, s.operations]).toMatchObject([READY, "made", ["Create", "Update"]]);
});

test("an object that names a resource scheduled for deletion reports that, and makes no other once it is gone", async () => {
  const known: Record<string, any> = { old: { Id: "old", Leaving: true } };
  const s = things({}, known);
  await s.apply({}, { annotations: { [ANNOTATIONS.externalName]: "old" } });
  expect(s.conditions.Synced).toContain("Cancel that");
  delete known.old;
  await s.wait(PAST_A_POLL);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("old no longer exists"), []]);
});

test("a natural key that such a resource holds is reported with the way out", async () => {
  const externalName = identifierFromProvider("Id", { uniqueBy: "slot" });
  const s = things({ externalName }, { old: { Id: "old", Slot: "a", Leaving: true } });
  await s.apply({ slot: "a" });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringMatching(/old is scheduled .* Cancel that/), []]);
});

test("the search for a natural key is told whether an unanswered create of ours may hold it", async () => {
  const told: unknown[] = [];
  const candidates = (_context, _key, _token, beforeFirstCreate) => (told.push(beforeFirstCreate), Promise.resolve([]));
  const externalName = identifierFromProvider("Id", { uniqueBy: "slot" });
  const s = things({ externalName, token: undefined, hooks: { candidates } });
  loseAnswerOnce(s, "Create");
  await s.apply({ slot: "a" });
  expect([s.operations, told[0], new Set(told.slice(1))]).toEqual([["Create", "Create"], true, new Set([false])]);
});

test("a create that only answers is sent again when the answer is lost", async () => {
  const bound = bindSmall(
    {
      fields: { text: "string", sealed: { type: "string", computed: true } },
      operations: { Seal: [{ Text: "string" }, { Sealed: "string" }], GetThing: [{ Id }, { Id }] },
    },
    {
      externalName: identifierFromProvider("Id"),
      ...{ token: "id", create: "Seal", read: "GetThing" },
      fields: { text: { read: writeOnly, update: createOnly }, sealed: { read: fromCreate("Sealed") } },
      hooks: { read: (_context, Id) => Promise.resolve({ Id }) },
    },
  );
  const s: Scripted = new Scripted(bound, { Seal: () => ({ Sealed: `answer ${s.writes.length}` }) });
  loseAnswerOnce(s, "Seal");
  await s.apply({ text: "a" });
  await s.wait(PAST_A_POLL);
  expect([s.conditions, s.status.sealed, s.writes.length]).toMatchObject([READY, "answer 2", 2]);
});
