import { expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY, timeout } from "../../../../test/simulation/mapper/scripted.ts";
import { LBListenerRule } from "../generated/lb-listener-rule.ts";
import { adopting, RESPOND, scriptedElb } from "./scripted-elb.ts";

function open() {
  const elb = scriptedElb(LBListenerRule);
  const ListenerArn = elb.listener();
  const Conditions = [{ Field: "path-pattern", Values: ["/other"] }];
  return {
    ...elb,
    spec: {
      listenerArn: ListenerArn,
      action: [{ type: "fixed-response", fixedResponse: { contentType: "text/plain", statusCode: "404" } }],
      condition: [{ pathPattern: { values: ["/"] } }],
    },
    othersRule: (Priority: number) => elb.aws.CreateRule({ ListenerArn, Priority, Actions: [RESPOND], Conditions }),
  };
}

test("a rule without a priority goes last, and after whoever is quicker", async () => {
  const { s, spec, othersRule, once, sent } = open();
  othersRule(40);
  once("CreateRule", (send) => (othersRule(41), send()));
  await s.apply(spec);
  expect(sent("CreateRule").map(({ Priority }) => Priority)).toEqual([41, 42]);
  expect([s.conditions, s.spec.priority, s.told("CannotCreateExternalResource")]).toMatchObject([READY, 42, []]);
});

test("such a rule is found among many when its answer is lost, and is not made again", async () => {
  const { s, spec, state, othersRule, once } = open();
  for (let priority = 1; priority <= 25; priority++) othersRule(priority);
  once("CreateRule", (send) => {
    send();
    throw timeout();
  });
  await s.apply(spec);
  expect([s.conditions, s.status.priority, state.rules.size]).toMatchObject([READY, 26, 26]);
});

test("a priority that the spec gives is not taken from a stranger, nor replaced by another", async () => {
  const { s, aws, spec, othersRule } = open();
  const [{ RuleArn }] = othersRule(7).Rules;
  await s.apply({ ...spec, priority: 7 }, {}, MINUTE);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining('with priority "7" exists'), []]);
  aws.DeleteRule({ RuleArn });
  await s.wait(PAST_A_POLL);
  expect([s.conditions, s.status.priority]).toMatchObject([READY, 7]);
});

test("a condition with two blocks is refused before AWS hears of it", async () => {
  const { s, spec } = open();
  await s.apply({ ...spec, condition: [{ pathPattern: { values: ["/"] }, hostHeader: { values: ["a"] } }] });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("exactly one block"), []]);
});

test("a listener's default rule can be observed, and outlives its object", async () => {
  const { s, state } = open();
  await s.apply({}, adopting(state.listeners.all[0]!.defaultRuleArn));
  expect([s.conditions, s.status.priority]).toMatchObject([READY, 99_999]);
  await s.remove();
  expect([s.peek(s.key), s.writes]).toEqual([undefined, []]);
});
