import type { AwsCredentialIdentity } from "@smithy/types";
import { SharedFetch } from "./shared-fetch.ts";

export interface Credentials {
  /** Gives the same object for as long as the keys are the same. Rejects only with an AwsError. */
  get(): Promise<AwsCredentialIdentity>;
  /** Forgets keys that AWS has called expired. False when there are no others to be had. */
  discard(identity: AwsCredentialIdentity): boolean;
}

export function fixedCredentials(identity: AwsCredentialIdentity): Credentials {
  return { get: () => Promise.resolve(identity), discard: () => false };
}

const REFRESH_AHEAD_MS = 300_000;
const EXPIRY_MARGIN_MS = 30_000;
/** If our clock runs ahead, new keys look expired already. AWS will say so if they are. */
const SHORTEST_LIFE_MS = 60_000;

/** Keys that are fetched once for all who ask, and renewed in the background before they expire. */
export class RenewedCredentials implements Credentials {
  readonly #fetch: SharedFetch<AwsCredentialIdentity>;
  #held: { identity: AwsCredentialIdentity; renewAt: number; usableUntil: number } | undefined;

  constructor(fetch: () => Promise<AwsCredentialIdentity>) {
    this.#fetch = new SharedFetch(async () => {
      const identity = await fetch();
      const now = Date.now();
      const life = Math.max((identity.expiration?.getTime() ?? Infinity) - now, SHORTEST_LIFE_MS);
      this.#held = {
        identity,
        renewAt: now + life - Math.min(REFRESH_AHEAD_MS, life / 2),
        usableUntil: now + life - Math.min(EXPIRY_MARGIN_MS, life / 10),
      };
      return identity;
    });
  }

  get(): Promise<AwsCredentialIdentity> {
    const held = this.#held;
    const now = Date.now();
    if (held === undefined || now >= held.usableUntil) return this.#fetch.run();
    // A failure here is no one's problem yet: it is tried again, and reported once the held keys run out.
    if (now >= held.renewAt) this.#fetch.run().catch(() => undefined);
    return Promise.resolve(held.identity);
  }

  discard(identity: AwsCredentialIdentity): boolean {
    // Of many calls that fail together, the late ones must not throw away the replacement.
    if (this.#held?.identity === identity) this.#held = undefined;
    return true;
  }
}
