import type { TaskFault } from "./ecs/task-faults.ts";
import type { MotoLink } from "./moto/link.ts";
import { Clock, type Timing } from "./timing.ts";

export const defaultAccount = "123456789012";
export const defaultRegion = "us-east-1";

export function accountOfKey(accessKeyId: string): string {
  return /\d{12}$/.exec(accessKeyId)?.[0] ?? defaultAccount;
}

export interface Settings extends Timing {
  restoresAlwaysInheritTags: boolean;
  overlappingWritesConflict?: boolean;
  /** One set for all accounts, since a fault may name none. */
  taskFaults: Set<TaskFault>;
}

/** Where a request acts. */
export interface Scope {
  account: Account;
  region: string;
  accounts: { get(id: string): Account };
}

export type StateClass<State> = new (scope: Scope) => State;

/** All that the front knows about one account. Nothing is allocated until a request needs it. */
export class Account {
  readonly id: string;
  readonly moto: MotoLink;
  readonly clock = new Clock(() => this.settings);
  private readonly shared: Settings;
  private readonly own: Partial<Settings> = {};
  private readonly accounts: Scope["accounts"];
  private readonly states = new Map<string, Map<StateClass<unknown>, unknown>>();
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(id: string, moto: MotoLink, shared: Settings, accounts: Scope["accounts"]) {
    this.id = id;
    this.moto = moto;
    this.shared = shared;
    this.accounts = accounts;
  }

  get settings(): Settings {
    return { ...this.shared, ...this.own };
  }

  get regions(): string[] {
    return [...this.states.keys()];
  }

  override(settings: Partial<Settings>): void {
    this.clock.closeFinished();
    Object.assign(this.own, settings);
  }

  scope(region: string): Scope {
    return { account: this, region, accounts: this.accounts };
  }

  state<State>(Class: StateClass<State>, region: string): State {
    const states = this.states.get(region) ?? new Map<StateClass<unknown>, unknown>();
    this.states.set(region, states);
    if (!states.has(Class)) states.set(Class, new Class(this.scope(region)));
    return states.get(Class) as State;
  }

  /** Writes take turns, since a mend checks its rules, waits for moto and only then records the result. */
  inTurn<T>(write: () => Promise<T>): Promise<T> {
    const result = this.lastWrite.then(write);
    this.lastWrite = result.catch(() => undefined);
    return result;
  }
}
