export type Condition = Record<string, Record<string, string | string[]>>;

/** Grants with the same `sid` become one statement, so they must have the same condition. */
export interface Grant {
  sid: string;
  actions: string[];
  /** Everything by default. */
  resources?: string[];
  condition?: Condition;
}

/** Which ARNs and buckets the user has allowed. */
export interface Limits {
  passRole?: string[];
  kmsKey?: string[];
  resourceShare?: string[];
  truststoreBucket?: string[];
}

export const inService = (prefix: string, actions: string): string[] =>
  actions.split(/\s+/).map((action) => `${prefix}:${action}`);

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
