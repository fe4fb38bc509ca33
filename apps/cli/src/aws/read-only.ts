import { setTimeout as sleep } from "node:timers/promises";
import { AwsConnector, AwsError, type AwsSession, type ConnectOptions, isRead } from "@hawser/aws";
import { type Family, serviceOf } from "@hawser/binding";
import { pickBy } from "@hawser/runtime";
import pLimit from "p-limit";
import type { Ambient } from "./ambient.ts";

const CONCURRENT_CALLS = 8;
/** Of AWS's rate limits, which the providers in the same account need too. */
const RATE_SHARE = 0.5;
/** A provider would try again on a later pass. A command has only this one. */
const THROTTLE_PAUSES_MS = [1000, 2000, 4000, 8000];

/**
 * The only way from plan, import and orphans to AWS. It is given no command but the reads, so nothing above it can
 * write. It uses the user's own credentials and endpoint, whatever a ProviderConfig says.
 */
export class ReadOnlyConnector extends AwsConnector {
  readonly #ambient: Ambient;
  readonly #regionless: boolean;
  /** The region that chooses the partition for a call that names none. */
  #near: string;
  readonly #limit = pLimit(CONCURRENT_CALLS);

  constructor(family: Family, ambient: Ambient) {
    const { sdk } = family;
    const commands = pickBy(sdk.commands, (_command, operation) => isRead(operation));
    super({
      ...serviceOf(family, RATE_SHARE),
      sdk: { ...sdk, commands },
      caBundle: ambient.caBundle,
    });
    this.#ambient = ambient;
    this.#regionless = family.profile?.regionless ?? false;
    this.#near = ambient.region ?? "";
  }

  override async connect({
    region,
    spec,
  }: Pick<ConnectOptions, "region"> & Partial<ConnectOptions>): Promise<AwsSession> {
    this.#near = region || this.#near;
    const session = await super.connect({
      region: this.#regionless ? this.#near : region,
      spec: { ...this.#ambient.spec, ...(spec?.skip_region_validation && { skip_region_validation: true }) },
      readSecret: this.#ambient.readSecret,
    });
    return { ...session, call: (...args) => this.#limit(() => patiently(() => session.call(...args))) };
  }
}

async function patiently<T>(call: () => Promise<T>): Promise<T> {
  for (const pause of THROTTLE_PAUSES_MS) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof AwsError && error.class === "throttled")) throw error;
      await sleep(pause * (0.5 + Math.random()));
    }
  }
  return call();
}
