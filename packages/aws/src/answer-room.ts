/** The memory that all unfinished answers share. */

interface Endpoint {
  readonly name: string;
  readonly claims: Set<Claim>;
  bytes: number;
}

interface Claim {
  readonly endpoint: Endpoint;
  readonly evict: () => void;
  bytes: number;
}

export interface Space {
  take(bytes: number): void;
  release(): void;
}

/**
 * One limit for all endpoints, since a tenant can name any number of them. When it is passed, the endpoint that holds
 * the most loses its largest answer, so a flood is paid for by its sender and not by whoever comes next.
 */
export class AnswerRoom {
  readonly #limit: number;
  readonly #endpoints = new Map<string, Endpoint>();
  #bytes = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** `evict` must stop the answer from being read. */
  enter(name: string, evict: () => void): Space {
    const endpoint = this.#endpoints.get(name) ?? { name, claims: new Set(), bytes: 0 };
    const claim = { endpoint, evict, bytes: 0 };
    this.#endpoints.set(name, endpoint);
    endpoint.claims.add(claim);
    return { take: (bytes) => this.#take(claim, bytes), release: () => this.#release(claim) };
  }

  #take(claim: Claim, bytes: number): void {
    if (!claim.endpoint.claims.has(claim)) return;
    this.#add(claim, bytes);
    while (this.#bytes > this.#limit) {
      const evicted = largest(largest(this.#endpoints.values()).claims);
      this.#release(evicted);
      evicted.evict();
    }
  }

  #release(claim: Claim): void {
    const { claims, name } = claim.endpoint;
    if (!claims.delete(claim)) return;
    this.#add(claim, -claim.bytes);
    if (claims.size === 0) this.#endpoints.delete(name);
  }

  #add(claim: Claim, bytes: number): void {
    claim.bytes += bytes;
    claim.endpoint.bytes += bytes;
    this.#bytes += bytes;
  }
}

function largest<T extends { bytes: number }>(among: Iterable<T>): T {
  return [...among].reduce((most, each) => (each.bytes > most.bytes ? each : most));
}
