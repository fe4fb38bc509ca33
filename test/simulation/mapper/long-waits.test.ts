import { nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { MINUTE, refusal, Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

const thing = { Name: "string", Certificate: "string" };
const bound = bindSmall(
  {
    fields: { certificate: "string" },
    shapes: { Thing: thing },
    operations: { CreateThing: [thing], UpdateThing: [thing], GetThing: [{ Name: "string" }, { Thing: "Thing" }] },
  },
  {
    externalName: nameAsIdentifier("Name"),
    ...{ create: "CreateThing", read: "GetThing", update: "UpdateThing" },
    waitsOn: [{ code: "NotIssued", for: "the certificate", minutes: 15 }],
  },
);

test.each(["create", "update"])("a refusal of the %s is a wait for as long as its kind says", async (step) => {
  let Thing: unknown;
  const put = (input) => {
    if (input.Certificate === "pending") throw refusal("NotIssued");
    Thing = input;
  };
  const s = new Scripted(bound, { CreateThing: put, UpdateThing: put, GetThing: () => ({ Thing }) });
  if (step === "update") await s.given({ certificate: "issued" });
  await (step === "update" ? s.edit({ certificate: "pending" }) : s.apply({ certificate: "pending" }));
  await s.wait(9 * MINUTE);
  expect(s.conditions.Synced).not.toMatch(/^ReconcileError/);
  expect(Object.values(s.conditions).join()).toContain("Waiting for the certificate");
  await s.wait();
  expect(s.conditions.Synced).toMatch(/^ReconcileError/);
});
