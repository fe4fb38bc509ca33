import { expect, test } from "vitest";
import { PAST_A_POLL, READY } from "../../../../test/simulation/mapper/scripted.ts";
import { LBTargetGroupAttachment } from "../generated/lb-target-group-attachment.ts";
import { adopting, scriptedElb } from "./scripted-elb.ts";

const targetId = "10.0.0.1";

function open(...Targets: object[]) {
  const elb = scriptedElb(LBTargetGroupAttachment);
  const targetGroupArn = elb.group();
  elb.aws.RegisterTargets({ TargetGroupArn: targetGroupArn, Targets });
  const registered = () =>
    elb.state.targetGroups.all[0]!.targets.flatMap(({ shown, drained }) => (drained ? [] : shown));
  return { ...elb, targetGroupArn, registered };
}

test.each([
  [",10.0.0.1", {}],
  [",10.0.0.1,80", { port: 80 }],
  [",10.0.0.1,,all", { availabilityZone: "all" }],
  [",10.0.0.1,80,all", { port: 80, availabilityZone: "all" }],
  ["-20240131120000000000000001", { port: 80 }],
])("upstream's external name <ARN>%s adopts with no write", async (ending, more) => {
  const { s, targetGroupArn } = open({ Id: targetId, AvailabilityZone: "all" });
  await s.apply({ targetGroupArn, targetId, ...more }, adopting(targetGroupArn + ending), PAST_A_POLL);
  const current = targetGroupArn + (ending.startsWith(",") ? ending : ",10.0.0.1,80");
  expect([s.conditions, s.writes, s.peek(s.key)!.metadata]).toMatchObject([READY, [], adopting(current)]);
});

test.each([{ port: 80 }, {}, { availabilityZone: "all" }])("a stranger's target is not taken by %j", async (more) => {
  const { s, targetGroupArn } = open({ Id: targetId });
  await s.apply({ targetGroupArn, targetId, ...more });
  expect(s.conditions.Synced).toContain("this object did not create it");
  await s.remove();
  expect([s.peek(s.key), s.writes]).toEqual([undefined, []]);
});

test("the same address on another port is another target, and a delete does not wait for the draining", async () => {
  const { s, targetGroupArn, registered } = open({ Id: targetId, Port: 8080 });
  await s.apply({ targetGroupArn, targetId });
  expect([s.conditions, registered().length]).toMatchObject([READY, 2]);
  await s.remove();
  expect([s.peek(s.key), registered()]).toEqual([undefined, [{ Id: targetId, Port: 8080 }]]);
});

test("a target that somebody deregisters is registered again while it drains", async () => {
  const { s, aws, targetGroupArn, registered } = open();
  await s.given({ targetGroupArn, targetId });
  aws.DeregisterTargets({ TargetGroupArn: targetGroupArn, Targets: [{ Id: targetId }] });
  await s.wait(2 * PAST_A_POLL);
  expect([s.conditions, s.operations, registered().length]).toMatchObject([READY, ["RegisterTargets"], 1]);
});

test("an IPv6 address is the same in any spelling", async () => {
  const { s, targetGroupArn } = open({ Id: "2001:db8::1" });
  await s.apply({}, adopting(`${targetGroupArn},2001:DB8:0:0::1`));
  expect([s.conditions, s.writes]).toMatchObject([READY, []]);
});

test("a function has no port", async () => {
  const { s, group } = scriptedElb(LBTargetGroupAttachment);
  const targetGroupArn = group("fn", { TargetType: "lambda", Port: undefined, Protocol: undefined, VpcId: undefined });
  await s.apply(
    { targetGroupArn, targetId: "arn:aws:lambda:us-east-1:111111111111:function:shop:live" },
    {},
    PAST_A_POLL,
  );
  expect([s.conditions, s.operations]).toMatchObject([READY, ["RegisterTargets"]]);
});
