/** AWS answers a repeated create with the resource that exists. */
import { describe, expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, timeout } from "../../../../test/simulation/mapper/scripted.ts";
import { LB } from "../generated/lb.ts";
import { LBListener } from "../generated/lb-listener.ts";
import { LBTargetGroup } from "../generated/lb-target-group.ts";
import { HTTP, scriptedElb, SUBNETS } from "./scripted-elb.ts";

const defaultAction = [{ type: "fixed-response", fixedResponse: { contentType: "text/plain", statusCode: "404" } }];

describe.each([
  { bound: LB, noun: "LoadBalancer", store: "loadBalancers", specIn: () => ({ name: "shop", subnets: SUBNETS }) },
  { bound: LBTargetGroup, noun: "TargetGroup", store: "targetGroups", specIn: () => ({ name: "web", ...HTTP }) },
  {
    ...{ bound: LBListener, noun: "Listener", store: "listeners" },
    specIn: (elb) => ({ loadBalancerArn: elb.balancer(), port: 80, defaultAction }),
  },
])("a $noun", ({ bound, noun, store, specIn }) => {
  const create = `Create${noun}`;

  test("that a stranger makes between the check and the create is neither taken nor deleted", async () => {
    const elb = scriptedElb(bound);
    const { s, aws, state } = elb;
    elb.once(create, (send, { Tags, ...settings }) => (aws[create](settings), send()));
    await s.apply(specIn(elb), {}, PAST_A_POLL);
    expect(s.conditions.Synced).toMatch(/exists, and this object did not create it/);
    await s.remove();
    expect([s.peek(s.key), s.operations, state[store].size]).toEqual([undefined, [create], 1]);
  });

  test.each([
    ["its answer is lost", create, timeout()],
    ["its tags cannot be read at first", "DescribeTags", refusal(`${noun}NotFoundException`)],
  ])("is created once though %s", async (_what, operation, failure) => {
    const elb = scriptedElb(bound);
    elb.once(operation, (send) => {
      send();
      throw failure;
    });
    await elb.s.apply(specIn(elb));
    expect([elb.s.conditions, elb.sent(create).length]).toMatchObject([READY, 1]);
    expect([...elb.state[store].keys()]).toEqual([elb.s.record.id]);
  });
});

test("a load balancer with no name gets one, and is found by it when the answer is lost", async () => {
  const { s, state, once } = scriptedElb(LB);
  once("CreateLoadBalancer", (send) => {
    send();
    throw timeout();
  });
  await s.apply({ subnets: SUBNETS });
  expect([s.conditions, state.loadBalancers.size]).toMatchObject([READY, 1]);
  expect(s.status.name).toMatch(/^tf-lb-[0-9a-f]{26}$/);
});

test("where AWS refuses tags in a create, they follow it", async () => {
  const { s, state, once } = scriptedElb(LBTargetGroup);
  once("CreateTargetGroup", () => {
    throw refusal("ValidationError", "You cannot specify tags on creation of a GENEVE target group");
  });
  await s.apply({ ...HTTP, name: "firewalls", protocol: "GENEVE", port: 6081, tags: { team: "net" } });
  expect([s.conditions, state.targetGroups.all]).toMatchObject([READY, [{ tags: { team: "net" } }]]);
});
