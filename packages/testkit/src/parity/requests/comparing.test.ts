import { expect, test } from "vitest";
import { differencesOf } from "./compare.ts";
import { Departures } from "./departures.ts";
import { type Life, type Witnessed, type Writes, writesOf } from "./life.ts";

const life: Life<Witnessed> = {
  family: "rds",
  kind: "Instance",
  name: "port",
  externalName: "x",
  digest: "0",
  needs: [],
  steps: [],
};

function compared(terraform: Writes, hawser: Writes, { error, ...more }: Partial<Witnessed> & { error?: string } = {}) {
  const step = { name: "create", writes: terraform, ...more };
  return differencesOf({ life, step, writes: hawser, ...(error && { error }) }).map(({ what }) => what);
}

test("a call's members are its single values, with zeros told apart", () => {
  const input = { Port: 0, Name: "a", Unset: undefined, Groups: [], Auth: [{ Iam: false }], Tags: [{ Key: "k" }] };
  const calls = [
    { operation: "Create", mutating: true, input },
    { operation: "Describe", mutating: false, input },
  ];
  expect(writesOf(calls)).toEqual({ Create: ["Auth.Iam=false", "Groups=[]", "Name", "Port=0", "Tags"] });
});

test("a member in another call differs in both", () => {
  const terraform = { Create: ["Name"], Modify: ["Group", "Name"], Reboot: ["Name"] };
  const hawser = { Create: ["Group", "Name"], Modify: ["Name"] };
  expect(compared(terraform, hawser)).toEqual(["+Create.Group", "-Modify.Group", "-Reboot"]);
});

test("a step that only Terraform completes is a difference", () => {
  expect(compared({ Create: ["Name"] }, { Create: ["Name"] }, { error: "no" })).toEqual(["refused"]);
});

test("a call of Terraform's that AWS refused is no evidence, and its other calls are", () => {
  const refused = { outcome: "refused", refusedCall: "Modify" } as const;
  expect(compared({ Create: [], Modify: ["Port=0"] }, { Create: ["Port=0"] }, refused)).toEqual(["+Create.Port=0"]);
});

const entry = { in: ["port/*", "iops/*"], what: ["+Create.Port", "+Create.Iops"], reason: "r", source: "s" };
const difference = { kind: "rds/Instance", life: "port", step: "create", what: "+Create.Port" };

test("a departure allows only what it names, where it names it", () => {
  const departures = new Departures({ "rds/Instance": [entry] });
  expect(departures.allows(difference)).toBe(true);
  for (const other of [{ what: "+Create.Port=0" }, { what: "-Create.Port" }, { life: "size" }, { kind: "rds/Cluster" }])
    expect(departures.allows({ ...difference, ...other })).toBe(false);
});

test("each pattern of a departure must be needed", () => {
  const departures = new Departures({ "rds/Instance": [entry] });
  departures.allows(difference);
  expect(departures.unused("rds/Instance")).toEqual(["+Create.Iops", "iops/*"]);
});

test("a departure needs a source", () => {
  expect(() => new Departures({ "rds/Instance": [{ ...entry, source: "" }] })).toThrow("a reason or a source");
});
