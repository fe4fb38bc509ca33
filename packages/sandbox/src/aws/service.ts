import type { Scope, StateClass } from "./account.ts";
import type { Call, ServiceName } from "./calls.ts";
import type { Protocol } from "./wire/protocol.ts";

export interface Resource {
  service: ServiceName;
  /** The managed kind that it would be, such as `Instance`. */
  kind: string;
  /** Its external name, except for a Cluster, Service or TaskDefinition: there the ARN, with the external name as `name`. */
  id: string;
  /** For a Route its key, for an Integration its URI, for a TaskDefinition its family. */
  name: string;
  tags: Record<string, string>;
}

/** A mend's answer when the request is about something that only moto knows. */
export const leaveToMoto = Symbol("leave to moto");

/** A successful answer to a request that changed nothing, because an earlier one had done the work. */
export class Replay<Output extends object> {
  readonly output: Output;

  constructor(output: Output) {
    this.output = output;
  }
}

type Answer = object | typeof leaveToMoto;

/** Answers one operation. The input is `never` here so that each mend can name its own request type. */
export type Mend<State> = (state: State, input: never, call: Call) => Answer | Promise<Answer>;

export interface Service {
  name: ServiceName;
  /** What follows `@aws-sdk/client-`, where that is not `name`. */
  sdkName?: string;
  /** The name in a signature's credential scope. */
  signingName: string;
  protocol: Protocol;
  /** Each service has its own code for these. */
  errors: Record<"throttling" | "serverError" | "expiredToken" | "invalidInput", { code: string; status: number }>;
  /** By operation. Any other operation goes to moto untouched. */
  mends: Record<string, Mend<Scope> | undefined>;
  /** Says whether the service takes a value that its enum does not list. */
  toleratesEnumValue?: (value: string, allowed: string[]) => boolean;
  /** Called as a write arrives, and may refuse it. What it returns is called when the write has its answer. */
  claim?(scope: Scope, call: Call): (() => void) | undefined;
  inventory?(scope: Scope): Resource[];
  /** The password that works now for a resource, or for one of its users. */
  password?(scope: Scope, resource: string, user: string | undefined): string | undefined;
  /** Does what waits for a maintenance window. */
  maintain?(scope: Scope): Promise<void> | void;
}

/** Hands each mend the service's state for the request's account and region. */
export function withState<State>(Class: StateClass<State>, mends: Record<string, Mend<State>>): Service["mends"] {
  return Object.fromEntries(
    Object.entries(mends).map(([operation, mend]): [string, Mend<Scope>] => [
      operation,
      ({ account, region }, input, call) => mend(account.state(Class, region), input, call),
    ]),
  );
}
