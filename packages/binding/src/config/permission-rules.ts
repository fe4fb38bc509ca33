/** What a family's `permissions.ts` says: what IAM asks of its calls, where their names do not tell. */
import type { BoundKind } from "../engine/object-session.ts";
import type { Family } from "../provider.ts";

export type GrantCondition = Record<string, Record<string, string | string[]>>;

/** Grants with the same `sid` become one statement, so they must have the same condition. */
export interface Grant {
  sid: string;
  actions: string[];
  /** Everything by default. */
  resources?: string[];
  condition?: GrantCondition;
}

/** Which ARNs and buckets the user has allowed. */
export interface Limits {
  passRole?: string[];
  kmsKey?: string[];
  resourceShare?: string[];
  truststoreBucket?: string[];
}

/** The operations, by a pattern for their whole names, and what they need. */
export type Dependency = [operations: string, ...grants: Grant[]];

export interface Permissions {
  /** What an operation itself needs, where that is not the action of its name on every resource. */
  grantsFor?: (operation: string, family: Family) => Grant[] | undefined;
  /** What writing a kind needs, whichever operation does it. */
  grantsToWrite?: (kind: BoundKind, family: Family) => Grant[];
  /** What AWS checks besides an operation's own action, because the service acts in the caller's name. */
  dependencies?: (limits: Limits) => Dependency[];
  /** What the user should know of a policy. `grants` says whether it has an action. */
  warnings?: (grants: (action: string) => boolean, limits: Limits) => string[];
}

export const inService = (prefix: string, actions: string): string[] =>
  actions.split(/\s+/).map((action) => `${prefix}:${action}`);

/** The services, such as `ecs-tasks`, are given a role. */
export const passRole = (sid: string, services: string[], { passRole: roles }: Limits): Grant => ({
  sid,
  actions: ["iam:PassRole"],
  resources: roles,
  condition: { StringEquals: { "iam:PassedToService": services.map((service) => `${service}.amazonaws.com`) } },
});

/** The service makes this role the first time that an account uses it. */
export const linkedRole = (sid: string, service: string): Grant => ({
  sid,
  actions: ["iam:CreateServiceLinkedRole"],
  resources: [`arn:*:iam::*:role/aws-service-role/${service}.amazonaws.com/*`],
  condition: { StringEquals: { "iam:AWSServiceName": `${service}.amazonaws.com` } },
});

/** The services use a KMS key in the caller's name. */
export const keysThrough = (sid: string, services: string[], { kmsKey }: Limits): Grant => ({
  sid,
  actions: inService("kms", "CreateGrant Decrypt DescribeKey GenerateDataKey"),
  resources: kmsKey,
  condition: { StringLike: { "kms:ViaService": services.map((service) => `${service}.*.amazonaws.com*`) } },
});
