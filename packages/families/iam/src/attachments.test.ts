import { expect, test } from "vitest";
import { attachmentTo } from "./attachments.ts";

const { template } = attachmentTo("role");
const ARN = "arn:aws:iam::aws:policy/service-role/Logs";

test("an external name gives the role, and the ARN with its path", () => {
  const place = template!.parse(`web/${ARN}`)!;
  expect([place, template!.render(place)]).toEqual([{ role: "web", policyArn: ARN }, `web/${ARN}`]);
});

test.each(["web-20240131120000000000000001", `web-${ARN}`, "team/web"])("%s leaves the choice to the spec", (name) => {
  expect(template!.parse(name)).toBeUndefined();
});
