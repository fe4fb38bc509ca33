/** The suite is only worth its verdicts, so these show that it notices what it claims to. */
import { expect, test } from "vitest";
import { Departures } from "./departures.ts";
import { compareAws, type Difference } from "./differences.ts";
import { report } from "./report.ts";

function side(account: string, [first, second]: string[], route: object) {
  const found = [
    { type: "gateway/Integration", value: { IntegrationId: first, Role: `arn:aws:iam::${account}:role/caller` } },
    { type: "gateway/Integration", value: { IntegrationId: second, Created: new Date(Number(account)) } },
    { type: "gateway/Route", value: { Tags: { "crossplane-name": account }, ...route } },
  ];
  return { account, found };
}

const terraform = side("200000000000", ["aaa111", "bbb222"], { Target: "integrations/aaa111" });
const facts = [{ generatedIds: /^IntegrationId$/ }];
const placesAgainst = (route: object) =>
  compareAws(terraform, side("100000000001", ["ccc333", "ddd444"], route), facts).differences.map(({ at }) => at);

test("accounts, generated ids, times and Crossplane's tags are no difference", () => {
  expect(placesAgainst({ Target: "integrations/ccc333" })).toEqual([]);
});

test("a link to another resource, an extra tag and false against nothing are differences", () => {
  expect(placesAgainst({ Target: "integrations/ddd444", Tags: { token: "1" }, KeyRequired: false })).toEqual([
    "gateway/Route.Tags.token",
    "gateway/Route.Target",
    "gateway/Route.KeyRequired",
  ]);
});

test("a resource that only one side made is a difference", () => {
  const fewer = { ...terraform, found: terraform.found.slice(0, 2) };
  expect(compareAws(terraform, fewer, facts).differences).toMatchObject([
    { at: "gateway/Route.Target", hawser: undefined },
  ]);
});

const listed = () =>
  new Departures({
    notRun: [{ example: "mq/User", error: "no resource", reason: "it lacks one" }],
    departures: [{ in: "aws", at: ["rds/DBInstance.Port"], terraform: [1], hawser: [null], reason: "on purpose" }],
  });
const port: Difference = { in: "aws", at: "rds/DBInstance.Port", terraform: 1, hawser: undefined };
const instance = (...differences: Difference[]) => ({
  title: "rds/Instance",
  errors: [],
  created: { compared: 1, differences },
});
const user = (terraformError: string) => ({ title: "mq/User", errors: [], terraformError });

test.each([
  ["what is listed passes", [instance(port), user("no resource")], "1 passed, 0 failed"],
  [
    "other values at a listed path fail",
    [instance(port, { ...port, hawser: 2 }), user("no resource")],
    "0 passed, 1 failed",
  ],
  ["a departure that is not needed fails", [instance(), user("no resource")], "1 passed, 1 failed"],
  ["another error fails, as does the entry that did not fit", [instance(port), user("timeout")], "1 passed, 2 failed"],
])("%s", (_name, results, verdict) => {
  expect(report(results, listed()).lines.at(-1)).toBe(verdict);
});
