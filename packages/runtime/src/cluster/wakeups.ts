export interface Subscriber {
  watch(topic: string): void;
  /** Forgets earlier topics. Call it at the start of a pass, which then watches whatever it reads. */
  renew(): void;
  close(): void;
}

/** Most topics have one subscriber, and a Set for each would cost more than the rest together. */
type Audiences = Map<string, Subscription | Set<Subscription>>;

/** Who is to be woken when something that they read changes. */
export class Wakeups {
  readonly #audiences: Audiences = new Map();

  /** `wake` is told how many share the topic. */
  subscriber(wake: (audience: number) => void): Subscriber {
    return new Subscription(this.#audiences, wake);
  }

  notify(topic: string, except?: Subscriber): void {
    const audience = this.#audiences.get(topic);
    if (audience === undefined) return;
    // A copy, since those who are woken may subscribe again.
    const subscriptions = audience instanceof Set ? [...audience] : [audience];
    for (const subscription of subscriptions) if (subscription !== except) subscription.wake(subscriptions.length);
  }

  countSubscribers(topic: string): number {
    const audience = this.#audiences.get(topic);
    return audience instanceof Set ? audience.size : Number(audience !== undefined);
  }
}

class Subscription implements Subscriber {
  readonly wake: (audience: number) => void;
  readonly #audiences: Audiences;
  /** Undefined once closed. */
  #topics: string[] | undefined = [];

  constructor(audiences: Audiences, wake: (audience: number) => void) {
    this.#audiences = audiences;
    this.wake = wake;
  }

  watch(topic: string): void {
    if (this.#topics === undefined || this.#topics.includes(topic)) return;
    // Unlike `push`, this leaves no spare capacity in the array.
    this.#topics = this.#topics.concat(topic);
    const audience = this.#audiences.get(topic);
    if (audience instanceof Set) audience.add(this);
    else this.#audiences.set(topic, audience === undefined ? this : new Set([audience, this]));
  }

  renew(): void {
    if (this.#topics === undefined) return;
    for (const topic of this.#topics) {
      const audience = this.#audiences.get(topic);
      if (audience instanceof Set && audience.size > 1) audience.delete(this);
      else this.#audiences.delete(topic);
    }
    this.#topics = [];
  }

  close(): void {
    this.renew();
    this.#topics = undefined;
  }
}
