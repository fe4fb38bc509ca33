/** All of the service's state. moto's checks each subnet against its own EC2, which is slow to build for an account. */
import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError, type Context, type Mends, page, type Tags, type Wait } from "@hawser/stand-in";

export type Attributes = Record<string, string>;

export interface Kept<Shown> {
  shown: Shown;
  tags: Tags;
}

export interface Created<Shown> extends Kept<Shown> {
  /** The create's input without its tags, by which a repeat of it is known. */
  settings: object;
  attributes: Attributes;
}

export interface LoadBalancer extends Created<sdk.LoadBalancer> {
  provisioned: Wait;
  capacity?: number | undefined;
}

export interface Target {
  shown: sdk.TargetDescription;
  /** As upstream names the request that registered it. */
  externalName: string;
  drained?: Wait;
}

export interface TargetGroup extends Created<sdk.TargetGroup> {
  targets: Target[];
}

export interface Listener extends Created<sdk.Listener> {
  /** Beside the default one. */
  certificates: Set<string>;
  defaultRuleArn: string;
}

export interface Rule extends Kept<sdk.Rule> {
  listenerArn: string;
}

export interface TrustStore extends Kept<sdk.TrustStore> {
  active: Wait;
}

/** One kind's resources, by ARN. */
export class Store<T> extends Map<string, T> {
  readonly notFound: string;

  constructor(noun: string) {
    super();
    this.notFound = `${noun}NotFoundException`;
  }

  get all(): T[] {
    return [...this.values()];
  }

  need(arn: string | undefined): T {
    return this.get(arn ?? "") ?? this.missing(arn);
  }

  missing(what: string | undefined): never {
    throw new AwsError(this.notFound, `'${what ?? ""}' was not found.`);
  }
}

export class State {
  readonly loadBalancers = new Store<LoadBalancer>("LoadBalancer");
  readonly targetGroups = new Store<TargetGroup>("TargetGroup");
  readonly listeners = new Store<Listener>("Listener");
  readonly rules = new Store<Rule>("Rule");
  readonly trustStores = new Store<TrustStore>("TrustStore");

  listenersOf(loadBalancerArn: string | undefined): Listener[] {
    return this.listeners.all.filter(({ shown }) => shown.LoadBalancerArn === loadBalancerArn);
  }

  rulesOf(listenerArn: string | undefined): Rule[] {
    return this.rules.all.filter((rule) => rule.listenerArn === listenerArn);
  }

  deleteListener(arn = ""): void {
    for (const { shown } of this.rulesOf(arn)) this.rules.delete(shown.RuleArn ?? "");
    this.listeners.delete(arn);
  }
}

export type Elb = Context<sdk.ElasticLoadBalancingV2, State>;
export type ElbMends = Mends<sdk.ElasticLoadBalancingV2, State>;

export const newId = (): string => randomBytes(8).toString("hex");

export const invalid = (message: string): AwsError => new AwsError("ValidationError", message, 400);

export const misconfigured = (message: string): AwsError =>
  new AwsError("InvalidConfigurationRequestException", message);

export function checkName(name = ""): void {
  if (!/^(?!-)[a-z\d-]{1,32}(?<!-)$/i.test(name)) throw invalid(`'${name}' is not a valid name.`);
}

/** A create with the settings of the resource that has its name or port is answered with that resource. */
export function checkRepeats(existing: Created<unknown>, settings: object, code: string): void {
  if (!isDeepStrictEqual(existing.settings, settings)) throw new AwsError(code, "It exists with other settings.");
}

export function checkOneFilter(...filters: unknown[]): void {
  if (filters.filter((each) => each !== undefined).length > 1) throw invalid("Only one way to select can be given.");
}

export function pageOf<T>(
  items: T[],
  keyOf: (item: T) => string | undefined,
  { Marker, PageSize }: { Marker?: string | undefined; PageSize?: number | undefined },
): { items: T[]; next: string | undefined } {
  const sizes = { least: 1, most: 400, usual: 400, errorCode: "ValidationError" };
  return page(items, (item) => keyOf(item) ?? "", sizes, { token: Marker, size: PageSize });
}
