import { randomInt } from "node:crypto";
import { Account, type SettingChanges, type Settings } from "./account.ts";
import { MotoLink } from "./moto/link.ts";
import type { Moto } from "./moto/server.ts";
import type { Services } from "./services.ts";
import type { Timing } from "./timing.ts";

export class Accounts {
  readonly services: Services;
  readonly shared: Settings;
  private readonly moto: Moto;
  private readonly known = new Map<string, Account>();
  private readonly forgotten = new Set<string>();

  constructor(moto: Moto, services: Services, timing: Timing) {
    this.moto = moto;
    this.services = services;
    this.shared = { timing: { ...timing }, options: {} };
  }

  get(id: string): Account {
    let account = this.known.get(id);
    if (account === undefined) {
      // moto cannot clear one account, so a reused id gets a fresh one there.
      const idInMoto = this.forgotten.has(id) ? String(randomInt(1e11, 1e12)) : id;
      account = new Account(id, new MotoLink(this.moto, id, idInMoto), this.shared, this);
      this.known.set(id, account);
    }
    return account;
  }

  /** The account named, or all of them. */
  select(id: string | undefined): Account[] {
    if (id === undefined) return [...this.known.values()];
    const account = this.known.get(id);
    return account === undefined ? [] : [account];
  }

  configure(settings: SettingChanges, id: string | undefined): void {
    if (id !== undefined) {
      this.get(id).override(settings);
      return;
    }
    for (const account of this.known.values()) account.clock.closeFinished();
    Object.assign(this.shared.timing, settings.timing);
    Object.assign(this.shared.options, settings.options);
  }

  forget(id: string): void {
    this.known.get(id)?.moto.close();
    if (this.known.delete(id)) this.forgotten.add(id);
  }
}
