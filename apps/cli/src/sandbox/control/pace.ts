import { defaultTiming, effects, type AwsStandIn, type RuleHandle, workDurations } from "@hawser/sandbox";

/** How slow the AWS stand-in is. */
export class Pace {
  readonly #aws: Pick<AwsStandIn, "setTiming" | "inject">;
  #latency: RuleHandle | undefined;

  constructor(aws: Pick<AwsStandIn, "setTiming" | "inject">) {
    this.#aws = aws;
  }

  /** How long each create, change and delete takes, those under way included. Undefined is the usual pace. */
  setSlowness(ms: number | undefined): void {
    const work = Object.entries(defaultTiming).filter(([name]) => workDurations.includes(name));
    this.#aws.setTiming(Object.fromEntries(work.map(([name, usual]) => [name, ms ?? usual])));
  }

  /** How long each call waits for its answer. */
  setLatency(ms: number | undefined): void {
    this.#latency?.remove();
    this.#latency = ms ? this.#aws.inject({ times: Infinity, effect: effects.delay(ms) }) : undefined;
  }
}
