import { describe, expect, test } from "vitest";
import { PAST_A_POLL, READY } from "../../../../test/simulation/mapper/scripted.ts";
import { LBListener } from "../generated/lb-listener.ts";
import { LBListenerRule } from "../generated/lb-listener-rule.ts";
import { adopting, certificate, scriptedElb } from "./scripted-elb.ts";

const short = (targetGroupArn: string) => ({ type: "forward", targetGroupArn });
const long = (...targetGroup: object[]) => ({ type: "forward", forward: { targetGroup } });
const respond = { type: "fixed-response", fixedResponse: { contentType: "text/plain", statusCode: "404" } };

const SECRET = { name: "oidc", namespace: "default" };
const provider = { issuer: "https://id", clientId: "shop", authorizationEndpoint: "https://id/a" };
const endpoints = { ...provider, tokenEndpoint: "https://id/t", userInfoEndpoint: "https://id/u" };
const signIn = {
  type: "authenticate-oidc",
  authenticateOidc: { ...endpoints, clientSecretSecretRef: { ...SECRET, key: "secret" } },
};

describe.each([
  {
    ...{ bound: LBListener, field: "defaultAction", noun: "Listener", member: "DefaultActions" },
    specIn: (elb) => ({ loadBalancerArn: elb.balancer(), port: 443, certificateArn: certificate(1) }),
  },
  {
    ...{ bound: LBListenerRule, field: "action", noun: "Rule", member: "Actions" },
    specIn: (elb) => ({ listenerArn: elb.listener(), condition: [{ pathPattern: { values: ["/"] } }] }),
  },
])("the actions of a $noun", ({ bound, field, noun, member, specIn }) => {
  function open() {
    const elb = scriptedElb(bound);
    return {
      ...elb,
      blue: elb.group("blue"),
      green: elb.group("green"),
      create: (...actions: object[]) => elb.s.apply({ ...specIn(elb), [field]: actions }, {}, PAST_A_POLL),
      edit: (...actions: object[]) => elb.s.edit({ [field]: actions }, PAST_A_POLL),
      edits: () => elb.sent(`Modify${noun}`).map((input) => input[member]),
    };
  }

  test("are quiet in either form of a forward, and each edit is sent once", async () => {
    const { s, blue, green, create, edit, edits } = open();
    const groups = () => (s.status[field] as any)[0].forward.targetGroup.map(({ arn, weight }) => [arn, weight]);
    await create(short(blue));
    expect([edits(), s.spec[field]]).toEqual([[], [short(blue)]]);
    const steps: [object, unknown[]][] = [
      [short(green), [[green, 1]]],
      [long({ arn: blue }), [[blue, 1]]],
      [
        long({ arn: green, weight: 0 }, { arn: blue, weight: 9 }),
        [
          [blue, 9],
          [green, 0],
        ],
      ],
      [short(blue), [[blue, 1]]],
    ];
    for (const [action, expected] of steps) {
      await edit(action);
      expect(groups()).toEqual(expected);
    }
    expect([s.conditions, s.conditions.Warning, edits().length]).toMatchObject([READY, undefined, steps.length]);
  });

  test("are quiet in both forms at once, and refused when those disagree", async () => {
    const { s, blue, green, create, edit, edits } = open();
    await create({ ...short(blue), ...long({ arn: blue }) });
    await edit({ ...short(green), ...long({ arn: blue }) });
    expect([s.conditions.Synced, edits()]).toEqual([expect.stringContaining("remove one of the two"), []]);
  });

  test("are repaired when somebody splits the traffic of a short forward", async () => {
    const { s, aws, blue, green, create, edits } = open();
    await create(short(blue));
    const ForwardConfig = { TargetGroups: [{ TargetGroupArn: blue }, { TargetGroupArn: green }] };
    aws[`Modify${noun}`]({ [`${noun}Arn`]: s.record.id, [member]: [{ Type: "forward", ForwardConfig }] });
    await s.wait(PAST_A_POLL);
    expect(edits()).toEqual([[{ Type: "forward", Order: 1, TargetGroupArn: blue }]]);
  });

  test("run by their order, wherever they are in the list, and ignore a block of another type", async () => {
    const { s, blue, create, edits } = open();
    s.putSecret(SECRET, { secret: "hunter2" });
    await create({ ...respond, ...long({ arn: blue }), type: respond.type, order: 20 }, { ...signIn, order: 10 });
    expect([s.conditions, edits()]).toMatchObject([READY, []]);
    expect(s.status[field]).toMatchObject([{ type: signIn.type }, { type: respond.type }]);
  });

  test("send a client secret when it changes, and show it nowhere", async () => {
    const { s, create, edits } = open();
    s.putSecret(SECRET, { secret: "hunter2" });
    await create(signIn, respond);
    s.putSecret(SECRET, { secret: "hunter3" });
    await s.wait(PAST_A_POLL);
    expect(edits()).toMatchObject([[{ Order: 1, AuthenticateOidcConfig: { ClientSecret: "hunter3" } }, { Order: 2 }]]);
    expect(JSON.stringify([s.peek(s.key), s.store.events])).not.toContain("hunter");
  });
});

test("an imported listener is found by its ARN alone, and an edit keeps the secret that it cannot know", async () => {
  const { s, listener, sent } = scriptedElb(LBListener);
  const AuthenticateOidcConfig = {
    ...{ Issuer: "https://id", ClientId: "shop", ClientSecret: "hunter2", AuthorizationEndpoint: "https://id/a" },
    ...{ TokenEndpoint: "https://id/t", UserInfoEndpoint: "https://id/u" },
  };
  const DefaultActions = [
    { Type: "authenticate-oidc", Order: 100, AuthenticateOidcConfig },
    { Type: "fixed-response", Order: 200, FixedResponseConfig: { ContentType: "text/plain", StatusCode: "404" } },
  ];
  const withScope = (scope?: string) => [
    { index: "a", type: signIn.type, authenticateOidc: { ...endpoints, scope } },
    { index: "b", ...respond },
  ];
  await s.apply({ defaultAction: withScope() }, adopting(listener({ DefaultActions })));
  expect([s.conditions, s.conditions.Warning, s.writes]).toMatchObject([READY, undefined, []]);
  await s.edit({ defaultAction: withScope("email") });
  expect([s.conditions, sent("ModifyListener")[0].DefaultActions[0]]).toMatchObject([
    READY,
    { AuthenticateOidcConfig: { Scope: "email", UseExistingClientSecret: true } },
  ]);
});

test("an adopted forward keeps the weights that its spec leaves open, and loses those that an edit removes", async () => {
  const { s, group, listener, sent } = scriptedElb(LBListener);
  const [blue, green] = [group("blue"), group("green")];
  const TargetGroups = [
    { TargetGroupArn: blue, Weight: 9 },
    { TargetGroupArn: green, Weight: 5 },
  ];
  const arn = listener({ DefaultActions: [{ Type: "forward", ForwardConfig: { TargetGroups } }] });
  await s.apply({ defaultAction: [long({ arn: blue, weight: 9 }, { arn: green })] }, adopting(arn), PAST_A_POLL);
  expect(s.writes).toEqual([]);
  await s.edit({ defaultAction: [long({ arn: blue }, { arn: green })] }, PAST_A_POLL);
  expect(sent("ModifyListener")).toMatchObject([
    { DefaultActions: [{ ForwardConfig: { TargetGroups: [{ Weight: 1 }, { Weight: 1 }] } }] },
  ]);
});

test("a redirect keeps the query unless that is empty", async () => {
  const { s, balancer, sent } = scriptedElb(LBListener);
  const redirect = (more = {}) => [{ type: "redirect", redirect: { statusCode: "HTTP_301", port: "443", ...more } }];
  await s.given({ loadBalancerArn: balancer(), port: 80, defaultAction: redirect() });
  expect(s.status.defaultAction).toMatchObject(redirect({ query: "#{query}" }));
  await s.edit({ defaultAction: redirect({ query: "" }) }, PAST_A_POLL);
  expect(sent("ModifyListener")).toMatchObject([{ DefaultActions: [{ RedirectConfig: { Query: "" } }] }]);
});
