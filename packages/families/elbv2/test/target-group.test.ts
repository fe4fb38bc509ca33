import { expect, test } from "vitest";
import { PAST_A_POLL, READY } from "../../../../test/simulation/mapper/scripted.ts";
import { LBTargetGroup } from "../generated/lb-target-group.ts";
import { adopting, attributesIn, HTTP, scriptedElb } from "./scripted-elb.ts";

const web = { name: "web", ...HTTP };

test("a function's group leaves out the port, protocol and VPC that its manifest has", async () => {
  const { s } = scriptedElb(LBTargetGroup);
  const healthCheck = { interval: 40, port: "traffic-port", protocol: "HTTP" };
  await s.apply({ ...web, targetType: "lambda", healthCheck, deregistrationDelay: "300" });
  await s.edit({ healthCheck: { interval: 50 } }, PAST_A_POLL);
  expect([s.conditions, s.conditions.Warning, s.status.healthCheck]).toMatchObject([
    READY,
    undefined,
    { interval: 50 },
  ]);
  expect(s.operations).toEqual(["CreateTargetGroup", "RemoveTags", "ModifyTargetGroup"]);
});

test("the matcher of a gRPC group is a gRPC code", async () => {
  const { s, state } = scriptedElb(LBTargetGroup);
  await s.given({ ...web, protocolVersion: "grpc", healthCheck: { matcher: "0" } });
  await s.edit({ healthCheck: { matcher: "0-5" } }, PAST_A_POLL);
  expect([s.operations, state.targetGroups.all[0]!.shown.Matcher]).toEqual([
    ["ModifyTargetGroup"],
    { GrpcCode: "0-5" },
  ]);
});

test("a check that moves to TCP drops its path", async () => {
  const { s } = scriptedElb(LBTargetGroup);
  await s.given({ ...web, protocol: "TCP", healthCheck: { path: "/up", matcher: "200" } });
  await s.edit({ healthCheck: { protocol: "tcp" } }, PAST_A_POLL);
  expect([s.conditions, s.operations]).toMatchObject([READY, ["ModifyTargetGroup"]]);
});

test("an adopted check keeps what its spec leaves open, until an edit brings in the defaults", async () => {
  const { s, group } = scriptedElb(LBTargetGroup);
  const arn = group("web", { HealthCheckIntervalSeconds: 10 });
  await s.apply({ ...web, healthCheck: { path: "/", interval: 10 } }, adopting(arn), PAST_A_POLL);
  expect(s.writes).toEqual([]);
  await s.edit({ healthCheck: { interval: null } });
  expect(s.status.healthCheck).toMatchObject({ interval: 30, healthyThreshold: 3 });
});

test("a stickiness block alone turns it on, and its type chooses where the duration goes", async () => {
  const { s, sent } = scriptedElb(LBTargetGroup);
  await s.given(web);
  await s.edit({ stickiness: { type: "lb_cookie" } });
  await s.edit({ stickiness: { type: "app_cookie", cookieName: "id", cookieDuration: 60 } }, PAST_A_POLL);
  expect(sent("ModifyTargetGroupAttributes").map(attributesIn)).toEqual([
    { "stickiness.enabled": "true", "stickiness.type": "lb_cookie", "stickiness.lb_cookie.duration_seconds": "86400" },
    {
      "stickiness.enabled": "true",
      "stickiness.type": "app_cookie",
      "stickiness.app_cookie.cookie_name": "id",
      "stickiness.app_cookie.duration_seconds": "60",
    },
  ]);
});

test.each([
  ["HTTP", { stickiness: { type: "lb_cookie", cookieDuration: 86_400 }, targetHealthState: [{}] }],
  [
    "TCP",
    {
      stickiness: { type: "source_ip", enabled: false, cookieDuration: 86_400 },
      targetHealthState: [{ enableUnhealthyConnectionTermination: true, unhealthyDrainingInterval: 0 }],
    },
  ],
])("what upstream copied into the spec of a %s group causes no write and no warning", async (protocol, copied) => {
  const { s, group } = scriptedElb(LBTargetGroup);
  const always = { proxyProtocolV2: false, slowStart: 0, lambdaMultiValueHeadersEnabled: false, targetFailover: [{}] };
  await s.apply(
    { ...web, protocol, ...always, ...copied },
    adopting(group("web", { Protocol: protocol })),
    PAST_A_POLL,
  );
  expect([s.conditions, s.conditions.Warning, s.writes]).toMatchObject([READY, undefined, []]);
});

test("a delete waits for the listener and the rule that forward to the group, and names them", async () => {
  const { s, aws, listener } = scriptedElb(LBTargetGroup);
  await s.given(web);
  const Actions = [{ Type: "forward", TargetGroupArn: s.status.arn }];
  const ListenerArn = listener({ DefaultActions: Actions });
  const Conditions = [{ Field: "path-pattern", Values: ["/"] }];
  const { RuleArn } = aws.CreateRule({ ListenerArn, Priority: 1, Actions, Conditions }).Rules[0];
  await s.remove();
  expect(Object.values(s.conditions).join()).toContain(`Waiting for ${RuleArn}, ${ListenerArn} to stop forwarding`);
  expect([s.conditions.Synced, s.writes]).toEqual([READY.Synced, []]);
  aws.DeleteListener({ ListenerArn });
  await s.wait();
  expect([s.peek(s.key), s.operations]).toEqual([undefined, ["DeleteTargetGroup"]]);
});
