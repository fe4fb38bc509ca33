import { readFileSync } from "node:fs";
import { families } from "@hawser/testkit/every-family";
import { expect, test } from "vitest";
import { policyFor } from "../../../apps/cli/src/iam-policy/policy.ts";
import { notNeeded } from "./not-needed.ts";

const facts = JSON.parse(readFileSync(new URL("handlers.json", import.meta.url), "utf8"));

/** By `family/Kind`, what the kind gets when it is asked for alone. IAM ignores an action's case, as do the schemas. */
const granted = new Map(
  families.flatMap((family) =>
    family.kinds.map((kind) => {
      const { Statement } = policyFor([{ ...family, kinds: [kind] }], { truststoreBucket: ["trust"] });
      const actions = Statement.flatMap(({ Action }) => Action.map((action) => action.toLowerCase()));
      return [`${family.name}/${kind.table.kind}`, actions];
    }),
  ),
);

const listedFor = (kind): string[] => facts.kinds[kind]?.part ?? facts.types[facts.kinds[kind]?.type] ?? [];
const lackedBy = (kind) => listedFor(kind).filter((action) => !granted.get(kind)?.includes(action.toLowerCase()));

test("handlers.json has an entry for each kind, and for no other", () => {
  expect(Object.keys(facts.kinds).sort()).toEqual([...granted.keys()].sort());
});

test("each entry names a recorded type, and a part has only actions of its type", () => {
  for (const [kind, { type, part = [] }] of Object.entries<{ type; part? }>(facts.kinds)) {
    if (type !== null) expect(facts.types[type], kind).toEqual(expect.arrayContaining([expect.any(String), ...part]));
  }
});

test.for([...granted.keys()])(
  "%s is granted what CloudFormation's handlers list, or not-needed.ts says why not",
  (kind) => {
    const excused = notNeeded.flatMap(({ actions }) => actions[kind] ?? []);
    expect(lackedBy(kind).filter((action) => !excused.includes(action))).toEqual([]);
  },
);

test("a reason names only actions that the handlers list for that kind", () => {
  const unlisted = notNeeded
    .flatMap(({ actions }) => Object.entries(actions))
    .flatMap(([kind, actions]) =>
      actions.filter((each) => !listedFor(kind).includes(each)).map((each) => `${kind} ${each}`),
    );
  expect(unlisted).toEqual([]);
});

// By reason and not by action, so that a kind can start to make a call without an edit here.
test("each reason still explains an action that the policy lacks", () => {
  const unused = notNeeded.filter(({ actions }) =>
    Object.entries(actions).every(([kind, names]) => !names.some((name) => lackedBy(kind).includes(name))),
  );
  expect(unused.map(({ why }) => why)).toEqual([]);
});
