import type { Call, ServiceName } from "./calls.ts";
import { AwsError } from "./errors.ts";
import type { Service } from "./service.ts";

/** Before or after the request takes effect. */
export type Moment = "before" | "after";

/** Go on as usual, close the connection without a word, or answer with this error. */
export type Verdict = "continue" | "drop" | AwsError;

export interface Interruption {
  call: Call;
  service: Service;
  /** Closes the client's connection without stopping the request. */
  hangUp: () => void;
  /** Ends early if the stand-in stops. */
  sleep: (ms: number) => Promise<void>;
}

export interface Effect {
  when: Moment;
  act(interruption: Interruption): Verdict | Promise<Verdict>;
}

function serviceError(kind: keyof Service["errors"], message: string, when: Moment): Effect {
  return { when, act: ({ service }) => new AwsError(service.errors[kind].code, message, service.errors[kind].status) };
}

export const effects = {
  error: (code: string, status: number, when: Moment = "before", message = "Injected fault"): Effect => ({
    when,
    act: () => new AwsError(code, message, status),
  }),
  throttling: (when: Moment = "before"): Effect => serviceError("throttling", "Rate exceeded", when),
  serverError: (when: Moment = "before"): Effect => serviceError("serverError", "Injected server error", when),
  expiredToken: (when: Moment = "before"): Effect => serviceError("expiredToken", "The token has expired", when),
  /** Dropping "after" is a lost response. */
  drop: (when: Moment): Effect => ({ when, act: () => "drop" }),
  /** The client's connection drops now, and the request takes effect `ms` later. */
  landLate: (ms: number): Effect => ({
    when: "before",
    act: async ({ hangUp, sleep }): Promise<Verdict> => {
      hangUp();
      await sleep(ms);
      return "continue";
    },
  }),
  delay: (ms: number, when: Moment = "before"): Effect => ({
    when,
    act: async ({ sleep }): Promise<Verdict> => {
      await sleep(ms);
      return "continue";
    },
  }),
  /** Holds the request while `run` works. Unless it says "drop", the request goes on even if its client has died. */
  callback: (when: Moment, run: (call: Call) => unknown): Effect => ({
    when,
    act: async ({ call }) => ((await run(call)) === "drop" ? "drop" : "continue"),
  }),
};

export interface Rule {
  service?: ServiceName;
  operation?: string;
  account?: string;
  match?: (call: Call) => boolean;
  /** Matches to let through first. */
  skip?: number;
  /** Default 1; may be `Infinity`. */
  times?: number;
  effect: Effect;
}

export interface RuleHandle {
  readonly hits: number;
  /** Resolves as the effect begins, so for an "after" effect the request has already been carried out. */
  readonly firstHit: Promise<Call>;
  remove(): void;
}

interface ArmedRule {
  rule: Rule;
  matches: number;
  hit(call: Call): void;
}

function applies({ service, operation, account, match }: Rule, call: Call): boolean {
  return (
    (service ?? call.service) === call.service &&
    (operation ?? call.operation) === call.operation &&
    (account ?? call.account) === call.account &&
    (match?.(call) ?? true)
  );
}

export class Faults {
  private readonly armed = new Set<ArmedRule>();

  inject(rule: Rule): RuleHandle {
    let announce: (call: Call) => void;
    const handle = {
      hits: 0,
      firstHit: new Promise<Call>((resolve) => (announce = resolve)),
      remove: (): void => void this.armed.delete(armed),
    };
    const armed: ArmedRule = {
      rule,
      matches: 0,
      hit: (call) => {
        if (++handle.hits >= (rule.times ?? 1)) handle.remove();
        announce(call);
      },
    };
    if (rule.times !== 0) this.armed.add(armed);
    return handle;
  }

  /** Runs the matching rules, oldest first, until one ends the request. */
  async interrupt(when: Moment, interruption: Interruption): Promise<Verdict> {
    for (const armed of [...this.armed]) {
      const { rule } = armed;
      // A rule can be spent by another request while an earlier effect holds this one.
      if (rule.effect.when !== when || !this.armed.has(armed) || !applies(rule, interruption.call)) continue;
      if (++armed.matches <= (rule.skip ?? 0)) continue;
      armed.hit(interruption.call);
      const verdict = await rule.effect.act(interruption);
      if (verdict !== "continue") return verdict;
    }
    return "continue";
  }

  forget(account: string): void {
    for (const armed of this.armed) if (armed.rule.account === account) this.armed.delete(armed);
  }
}
