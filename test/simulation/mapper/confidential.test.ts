import { nameAsIdentifier } from "@hawser/binding";
import { expect, test } from "vitest";
import { Scripted } from "./scripted.ts";
import { bindSmall } from "./small-service.ts";

test("the status repeats a field that steers, unless it is confidential", async () => {
  const named = { Name: "string!" };
  const bound = bindSmall(
    { fields: { mode: "string", passphrase: "string" }, operations: { Create: [named], GetThing: [named, named] } },
    {
      ...{ externalName: nameAsIdentifier("Name"), create: "Create", read: "GetThing" },
      fields: { mode: { steers: "a hook" }, passphrase: { steers: "a hook", confidential: true } },
    },
  );
  const s = new Scripted(bound, { GetThing: () => ({ Name: "thing" }) });
  await s.apply({ mode: "quick", passphrase: "open sesame" });
  expect([s.status.mode, s.status.passphrase]).toEqual(["quick", undefined]);
});
