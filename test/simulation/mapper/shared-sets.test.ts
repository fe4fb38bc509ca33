import { afterCreate, ownItemsOf, partOf, perItem, via } from "@hawser/binding";
import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted, timeout } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const service = {
  profile: { regionless: true as const, namesIgnoreCase: true as const },
  fields: { team: { type: "string", required: true }, members: { type: "string", many: "set", required: true } },
  operations: {
    GetTeam: [{ Team: "string!" }, { Members: "list<string>", Claimed: "list<string>" }],
    Join: [{ Team: "string!", Member: "string!" }],
    Leave: [{ Team: "string!", Member: "string!" }],
  } as any,
};

const bound = bindSmall(service, {
  externalName: partOf("team"),
  token: "id",
  ...{ create: "Join", read: "GetTeam", item: ".", delete: "Leave" },
  fields: {
    members: {
      create: afterCreate,
      neededForReady: true,
      update: perItem({
        add: via("Join", "Member"),
        remove: via("Leave", "Member"),
        shared: (team: any) => team.Claimed,
      }),
    },
  },
  hooks: {
    read: (_context, _id, standard) => standard(),
    create: () => Promise.resolve({}),
    async delete({ call, recorded = {} }: any) {
      for (const Member of ownItemsOf(recorded, "members")) await call("Leave", { Team: "ops", Member });
    },
  },
});

class Team extends Scripted {
  /** What other objects own. */
  claimed: string[] = [];

  constructor(public members: string[] = []) {
    super(bound);
    Object.assign(this.script, {
      GetTeam: () => ({ Members: this.members, Claimed: this.claimed }),
      Join: ({ Member }) => void this.members.push(Member),
      Leave: ({ Member }) => void (this.members = this.members.filter((each) => each !== Member)),
    });
  }

  list(members: string[], parts = {}) {
    return this.apply({ team: "ops", members }, parts);
  }
}

test("what others added is no drift, and outlives an edit and the object", async () => {
  const t = new Team(["theirs"]);
  await t.list(["ann", "bob"]);
  await t.edit({ members: ["bob", "cy"] });
  await t.wait(PAST_A_POLL);
  expect([t.members, t.conditions]).toMatchObject([["theirs", "bob", "cy"], READY]);
  expect(t.operations).toEqual(["Join", "Join", "Leave", "Join"]);
  await t.remove();
  expect([t.members, t.peek(t.key)]).toEqual([["theirs"], undefined]);
});

test("an item that was there before it was listed stays, and the user is told", async () => {
  const t = new Team(["Ann", "bob"]);
  await t.list(["ann", "bob"]);
  await t.edit({ members: ["bob"] });
  expect(t.told("EditHadNoEffect")).toEqual([expect.stringContaining("no longer lists ann")]);
  await t.remove();
  expect([t.members, t.writes]).toEqual([["Ann", "bob"], []]);
});

test("an item that had to be put back has become the object's own", async () => {
  const t = new Team(["ann"]);
  await t.list(["ann"]);
  t.members = [];
  await t.wait(PAST_A_POLL);
  expect(t.members).toEqual(["ann"]);
  await t.remove();
  expect(t.members).toEqual([]);
});

test("an adopter takes over what it lists, with no write", async () => {
  const t = new Team(["ann", "bob", "theirs"]);
  await t.list(["ann", "bob"], { annotations: { [ANNOTATIONS.externalName]: "any" } });
  expect([t.conditions, t.writes]).toMatchObject([READY, []]);
  await t.edit({ members: ["bob"] });
  expect(t.members).toEqual(["bob", "theirs"]);
});

test("an item that another object owns is left to it, or to this one if that goes first", async () => {
  const t = new Team(["ann", "bob"]);
  t.claimed = ["ann", "bob"];
  await t.list(["ann", "bob"]);
  t.claimed = ["ann"];
  await t.edit({ members: [] });
  expect(t.members).toEqual(["ann"]);
});

test("an item is still the object's own if the provider died before the answer", async () => {
  const t = new Team();
  t.script.Join = ({ Member }) => {
    t.members.push(Member);
    t.restart();
    throw timeout();
  };
  await t.list(["ann"]);
  await t.remove();
  expect([t.members, t.operations]).toEqual([[], ["Join", "Leave"]]);
});

test("an item is removed even while reads do not show it yet", async () => {
  const t = new Team();
  await t.list(["ann"]);
  t.script.GetTeam = () => ({ Members: [] });
  await t.edit({ members: [] });
  expect(t.members).toEqual([]);
});

test("a refused item holds back no other, and keeps the object from Ready", async () => {
  const t = new Team();
  t.script.Join = ({ Member }) => {
    if (Member === "ann") throw refusal();
    t.members.push(Member);
  };
  await t.list(["ann", "bob"]);
  expect([t.members, t.conditions.Synced]).toEqual([["bob"], expect.stringContaining("ann")]);
  expect(t.conditions.Ready).not.toBe(READY.Ready);
});
