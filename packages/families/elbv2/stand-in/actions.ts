/** The actions of listeners and rules: what AWS refuses, and the form in which it returns them. */
import type { Action, Listener } from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError } from "@hawser/stand-in";
import { invalid, type State } from "./state.ts";

const CONFIG_OF_TYPE = {
  "authenticate-cognito": "AuthenticateCognitoConfig",
  "authenticate-oidc": "AuthenticateOidcConfig",
  "fixed-response": "FixedResponseConfig",
  forward: "ForwardConfig",
  "jwt-validation": "JwtValidationConfig",
  redirect: "RedirectConfig",
} as const;

const USUAL_SESSION = {
  SessionCookieName: "AWSELBAuthSessionCookie",
  Scope: "openid",
  SessionTimeout: 604_800,
  OnUnauthenticatedRequest: "authenticate",
} as const;

const UNCHANGED = { Protocol: "#{protocol}", Port: "#{port}", Host: "#{host}", Path: "/#{path}", Query: "#{query}" };

const badAction = (message: string): AwsError => new AwsError("InvalidLoadBalancerActionException", message);

const isLast = ({ Type = "forward" }: Action): boolean => ["forward", "redirect", "fixed-response"].includes(Type);

export function balancersUsing(state: State, targetGroupArn: string | undefined): string[] {
  const forwards = ({ ForwardConfig }: Action): boolean =>
    ForwardConfig?.TargetGroups?.some(({ TargetGroupArn }) => TargetGroupArn === targetGroupArn) ?? false;
  const using = state.listeners.all.filter(({ shown: { ListenerArn, DefaultActions = [] } }) =>
    [...DefaultActions, ...state.rulesOf(ListenerArn).flatMap(({ shown }) => shown.Actions ?? [])].some(forwards),
  );
  return [...new Set(using.map(({ shown }) => shown.LoadBalancerArn ?? ""))];
}

/** A forward to one group comes back in both forms, whichever was sent. */
function storedForward(state: State, listener: Listener, { TargetGroupArn, ForwardConfig }: Action): Partial<Action> {
  const groups = ForwardConfig?.TargetGroups ?? (TargetGroupArn ? [{ TargetGroupArn }] : []);
  if (groups.length === 0) throw invalid("A forward needs a target group.");
  if (TargetGroupArn && groups.some((each) => each.TargetGroupArn !== TargetGroupArn))
    throw invalid("TargetGroupArn and ForwardConfig must name the same group.");
  const isHttp = listener.Protocol?.startsWith("HTTP") ?? false;
  for (const { TargetGroupArn: arn } of groups) {
    if ((state.targetGroups.need(arn).shown.Protocol ?? "HTTP").startsWith("HTTP") !== isHttp)
      throw new AwsError("IncompatibleProtocolsException", "The listener and the target group do not fit.");
    if (balancersUsing(state, arn).some((other) => other !== listener.LoadBalancerArn))
      throw new AwsError("TargetGroupAssociationLimitException", "The target group has another load balancer.");
  }
  const stickiness = ForwardConfig?.TargetGroupStickinessConfig;
  if (stickiness?.DurationSeconds === 0 || (isHttp && stickiness?.Enabled && !stickiness.DurationSeconds))
    throw invalid("Stickiness needs a duration of at least a second.");
  return {
    TargetGroupArn: groups.length === 1 ? groups[0]?.TargetGroupArn : undefined,
    ForwardConfig: {
      TargetGroups: groups.map((each) => ({ ...(isHttp && { Weight: 1 }), ...each })),
      TargetGroupStickinessConfig: { Enabled: false, ...stickiness },
    },
  };
}

function storedOidc({ AuthenticateOidcConfig: config }: Action, before: Action[]): Partial<Action> {
  if (!config) return {};
  const { ClientSecret, UseExistingClientSecret = false, ...shown } = config;
  const hasOne = before.some(({ Type }) => Type === "authenticate-oidc");
  if (UseExistingClientSecret ? ClientSecret !== undefined || !hasOne : !ClientSecret)
    throw badAction("Give a client secret, or use the one that exists.");
  return { AuthenticateOidcConfig: { ...USUAL_SESSION, ...shown } };
}

function stored(state: State, listener: Listener, action: Action, before: Action[]): Action {
  const { Type = "forward", AuthenticateCognitoConfig: cognito, RedirectConfig: redirect } = action;
  const strays = Object.values(CONFIG_OF_TYPE).filter((config) => action[config] && config !== CONFIG_OF_TYPE[Type]);
  if (strays.length > 0) throw invalid(`${strays.join()} is not for an action of type ${Type}.`);
  if (Type === "forward") return { ...action, ...storedForward(state, listener, action) };
  if (action.TargetGroupArn || !action[CONFIG_OF_TYPE[Type]]) throw invalid(`It needs ${CONFIG_OF_TYPE[Type]} alone.`);
  if (!listener.Protocol?.startsWith(isLast(action) ? "HTTP" : "HTTPS"))
    throw badAction(`The listener's protocol does not allow an action of type ${Type}.`);
  return {
    ...action,
    ...storedOidc(action, before),
    ...(cognito && { AuthenticateCognitoConfig: { ...USUAL_SESSION, ...cognito } }),
    ...(redirect && { RedirectConfig: { ...UNCHANGED, ...redirect } }),
  };
}

/** They come back last first, since AWS promises no order but that of `Order`. */
export function storedActions(
  state: State,
  listener: Listener,
  actions: Action[] = [],
  before: Action[] = [],
): Action[] {
  const orders = new Set(actions.flatMap(({ Order }) => Order ?? []));
  if (orders.has(0) || (actions.length > 1 && orders.size < actions.length))
    throw invalid("Each of several actions needs an order of its own, from 1.");
  const lastFirst = actions.toSorted((a, b) => (b.Order ?? 0) - (a.Order ?? 0));
  if (lastFirst.length === 0 || lastFirst.some((action, at) => isLast(action) !== (at === 0)))
    throw badAction("The last action, and no other, must forward, redirect or respond.");
  return lastFirst.map((action) => stored(state, listener, action, before));
}
