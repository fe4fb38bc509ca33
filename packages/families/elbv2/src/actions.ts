/** The actions of a listener or a rule. */
import type { FieldDefinition, KindTypes, Sides } from "@hawser/binding";
import { asFields, asList, type Fields, Refusal } from "@hawser/runtime";
import type { LBListenerRuleTypes } from "../generated/lb-listener-rule.types.ts";

export type Action = NonNullable<LBListenerRuleTypes["parameters"]["action"]>[number];

const FIELDS_OF_TYPE: Record<string, (keyof Action)[] | undefined> = {
  "authenticate-cognito": ["authenticateCognito"],
  "authenticate-oidc": ["authenticateOidc"],
  "fixed-response": ["fixedResponse"],
  forward: ["targetGroupArn", "forward"],
  "jwt-validation": ["jwtValidation"],
  redirect: ["redirect"],
};

/** The parts of a redirect that stay as the request has them. */
const UNCHANGED = { host: "#{host}", path: "/#{path}", port: "#{port}", protocol: "#{protocol}", query: "#{query}" };

const inOrder = (actions: Action[]): Action[] => actions.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));

/** A block that is left over from another type has no effect. */
function withoutStrays(action: Action): Action {
  const kept: string[] = ["type", "order", ...(FIELDS_OF_TYPE[action.type ?? ""] ?? [])];
  return Object.fromEntries(Object.entries(action).filter(([name]) => kept.includes(name)));
}

/** An action without an `order` takes its place in the list. */
const numbered = (actions: Action[]): Action[] =>
  actions.map((action, at) => ({ ...withoutStrays(action), order: action.order ?? at + 1 }));

/** Nothing tells which of two forms that disagree was edited, and the other would send traffic to an old group. */
function checkForms({ targetGroupArn, forward }: Action): void {
  if (targetGroupArn === undefined || (forward?.targetGroup ?? []).every(({ arn }) => arn === targetGroupArn)) return;
  throw new Refusal("an action's targetGroupArn and forward name different target groups; remove one of the two");
}

function asSent(actions: Action[]): Action[] {
  const sent = numbered(actions);
  sent.forEach(checkForms);
  return sent;
}

/** What AWS makes of an action that leaves these out. */
function withDefaults({ redirect, fixedResponse, ...action }: Action): Action {
  if (redirect) return { ...action, redirect: { ...UNCHANGED, ...redirect } };
  if (fixedResponse) return { ...action, fixedResponse: { messageBody: "", ...fixedResponse } };
  if (action.type !== "forward") return action;
  const { stickiness = { enabled: false }, targetGroup } = action.forward ?? {};
  const weighted = targetGroup && { targetGroup: targetGroup.map((group) => ({ weight: 1, ...group })) };
  return { ...action, forward: { stickiness, ...weighted } };
}

function asCompared(actions: Action[], { neverSent }: Pick<Sides<KindTypes>, "neverSent">): Action[] {
  // Unless the spec gives numbers only the sequence counts, since another tool may have numbered it otherwise.
  const isNumbered = actions.some(({ order }) => order !== undefined);
  const arranged = (isNumbered ? inOrder(numbered(actions)) : actions.map(withoutStrays)).map(withoutIdleDuration);
  // An adoption changes nothing that the spec leaves open. From the first edit on, all of an action counts.
  return neverSent ? arranged : arranged.map(withDefaults);
}

/** AWS need not return the duration of stickiness that is off. */
const withoutIdleDuration = (action: Action): Action =>
  action.forward?.stickiness && action.forward.stickiness.enabled !== true
    ? { ...action, forward: { ...action.forward, stickiness: { enabled: false } } }
    : action;

/** Each form of a forward that can say it, so that a spec may use either. */
function inBothForms(action: Action): Action {
  const groups = action.forward?.targetGroup ?? [];
  const only = action.targetGroupArn ?? (groups.length === 1 ? groups[0]?.arn : undefined);
  if (only === undefined) return action;
  const targetGroup = groups.length > 0 ? groups : [{ arn: only }];
  return { ...action, targetGroupArn: only, forward: { ...action.forward, targetGroup } };
}

const asRead = (actions: Action[]): Action[] => inOrder(actions).map(inBothForms);

/** The shorter of the two forms, where it says all. */
export function inOneForm({ targetGroupArn, forward, ...rest }: Action): Action {
  if (targetGroupArn !== undefined && forward?.stickiness?.enabled !== true) return { ...rest, targetGroupArn };
  return forward ? { ...rest, forward } : rest;
}

/** AWS never returns the secret of an imported action, and would refuse the action without one. */
export function keepClientSecrets(actions: unknown): void {
  for (const { AuthenticateOidcConfig: config } of asList(actions).map(asFields)) {
    if (config !== undefined && asFields(config).ClientSecret === undefined)
      (config as Fields).UseExistingClientSecret = true;
  }
}

/** A load balancer that has no use for a weight or an order leaves it out of its answer. */
const sameIfShown = Object.assign((want: unknown, have: unknown): boolean => have === undefined || want === have, {
  surely: (want: unknown, have: unknown): boolean => want === have,
});

/** The API server fills in `index`, so a manifest and its stored object must not differ by it. */
const meaning = (actions: unknown): Action[] => (actions as Action[]).map(withoutStrays);

/** For the list `field`, which the SDK calls `member`. `together` names its group, if it has one. */
export function actionFields<T extends KindTypes>(
  field: string,
  member: string,
  together?: string,
): Record<string, FieldDefinition<T>> {
  const inner: Record<string, FieldDefinition<T>> = {
    order: { zero: "unset", same: sameIfShown },
    authenticateCognito: { sdk: "AuthenticateCognitoConfig" },
    "authenticateCognito.sessionTimeout": { zero: "unset" },
    authenticateOidc: { sdk: "AuthenticateOidcConfig" },
    "authenticateOidc.sessionTimeout": { zero: "unset" },
    fixedResponse: { sdk: "FixedResponseConfig" },
    forward: { sdk: "ForwardConfig" },
    "forward.stickiness": { sdk: "TargetGroupStickinessConfig" },
    "forward.stickiness.duration": { sdk: "DurationSeconds", zero: "unset" },
    "forward.stickiness.enabled": { default: false },
    "forward.targetGroup": { sdk: "TargetGroups" },
    "forward.targetGroup.arn": { sdk: "TargetGroupArn" },
    "forward.targetGroup.weight": { default: 1, same: sameIfShown },
    jwtValidation: { sdk: "JwtValidationConfig" },
    "jwtValidation.additionalClaim": { sdk: "AdditionalClaims" },
    redirect: { sdk: "RedirectConfig" },
    "redirect.host": { default: UNCHANGED.host },
    "redirect.path": { default: UNCHANGED.path },
    "redirect.port": { default: UNCHANGED.port },
    "redirect.protocol": { default: UNCHANGED.protocol },
    // Empty, it drops the request's query.
    "redirect.query": { default: UNCHANGED.query, zero: "value" },
  };
  return {
    // A copy would have both forms of a forward.
    [field]: {
      sdk: member,
      encode: asSent,
      decode: asRead,
      comparedAs: asCompared,
      meaning,
      lateInit: false,
      ...(together && { together }),
    },
    ...Object.fromEntries(Object.entries(inner).map(([path, rule]) => [`${field}.${path}`, rule])),
  };
}
