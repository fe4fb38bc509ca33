import type { MotoLink } from "./moto/link.ts";
import type { Services } from "./services.ts";
import { Clock, type Timing } from "./timing.ts";

export const defaultAccount = "123456789012";
export const defaultRegion = "us-east-1";

export function accountOfKey(accessKeyId: string): string {
  return /\d{12}$/.exec(accessKeyId)?.[0] ?? defaultAccount;
}

export interface Settings {
  timing: Timing;
  /** Whatever the services' hooks have set. */
  options: Record<string, unknown>;
}

export interface SettingChanges {
  timing?: Partial<Timing>;
  options?: Settings["options"];
}

/** Where a request acts. */
export interface Scope {
  account: Account;
  region: string;
  accounts: { get(id: string): Account; services: Services };
}

export type StateClass<State> = new (scope: Scope) => State;

/** All that the front knows about one account. Nothing is allocated until a request needs it. */
export class Account {
  readonly id: string;
  readonly moto: MotoLink;
  readonly clock = new Clock(() => this.timing);
  private readonly shared: Settings;
  private readonly own = { timing: {}, options: {} };
  private readonly accounts: Scope["accounts"];
  private readonly states = new Map<string, Map<StateClass<unknown>, unknown>>();
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(id: string, moto: MotoLink, shared: Settings, accounts: Scope["accounts"]) {
    this.id = id;
    this.moto = moto;
    this.shared = shared;
    this.accounts = accounts;
  }

  get timing(): Timing {
    return { ...this.shared.timing, ...this.own.timing };
  }

  get options(): Settings["options"] {
    return { ...this.shared.options, ...this.own.options };
  }

  get regions(): string[] {
    return [...this.states.keys()];
  }

  override({ timing, options }: SettingChanges): void {
    this.clock.closeFinished();
    Object.assign(this.own.timing, timing);
    Object.assign(this.own.options, options);
  }

  scope(region: string): Scope {
    return { account: this, region, accounts: this.accounts };
  }

  /** A loaded service's SDK client, which reaches this account in moto and nothing else. */
  motoClient(name: string, region: string): object {
    const service = this.accounts.services.loaded.find((each) => each.name === name);
    if (service === undefined) throw new Error(`The service ${name} is not loaded.`);
    return this.moto.client(service.Client, service.signingName, region);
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
