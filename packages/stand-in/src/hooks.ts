import type { Scope } from "./account.ts";

/** Leaving one out means all accounts, or all regions. */
export interface Where {
  account?: string;
  region?: string;
}

/** What a service's hooks may do to a running stand-in. */
export interface Controls {
  /** The accounts and regions that have been used so far. */
  scopes: (where?: Where) => Scope[];
  /** Sets what mends read from `account.options`, for one account or for all. */
  setOptions: (options: Record<string, unknown>, account?: string) => void;
  onForget: (listener: (account: string) => void) => void;
}

/** Makes the methods that a service adds to the stand-in, for tests to do what AWS does without a call. */
export type Hooks = (controls: Controls) => object;

/** For a hook that looks for one resource wherever it may be. */
export function atMostOne<T>(found: T[], name: string): T | undefined {
  if (found.length > 1) throw new Error(`"${name}" exists in several accounts or regions; say which.`);
  return found[0];
}
