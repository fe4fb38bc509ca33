import type * as sdk from "@aws-sdk/client-ecr";
import { AwsError, type Inventory, type Mends } from "@hawser/stand-in";

/** Resources under a prefix, which is stored without a final slash. `noun` begins the names of their errors. */
export class ByPrefix<Item> {
  readonly items = new Map<string, Item>();
  readonly #noun: string;

  constructor(noun: string) {
    this.#noun = noun;
  }

  add(prefix: string | undefined, make: (stored: string) => Item): Item {
    const key = keyOf(prefix);
    if (this.items.has(key)) throw new AwsError(`${this.#noun}AlreadyExistsException`, `${key} is taken.`);
    this.items.set(key, make(key));
    return this.get(key);
  }

  get(prefix: string | undefined): Item {
    const item = this.items.get(keyOf(prefix));
    if (!item) throw new AwsError(`${this.#noun}NotFoundException`, `Nothing has the prefix ${keyOf(prefix)}.`);
    return item;
  }

  list(prefixes: string[] | undefined): Item[] {
    return prefixes?.map((prefix) => this.get(prefix)) ?? [...this.items.values()];
  }

  remove(prefix: string | undefined): Item {
    const item = this.get(prefix);
    this.items.delete(keyOf(prefix));
    return item;
  }
}

const keyOf = (prefix = ""): string => prefix.replace(/\/$/, "");

export class State {
  readonly cacheRules = new ByPrefix<sdk.PullThroughCacheRule>("PullThroughCacheRule");
  readonly templates = new ByPrefix<sdk.RepositoryCreationTemplate>("Template");
  /** Only while there is more than one. */
  replicationRules: sdk.ReplicationRule[] | undefined;
}

export type EcrInventory = Inventory<sdk.ECR, State>;
export type EcrMends = Mends<sdk.ECR, State>;

export const invalid = (message: string): AwsError => new AwsError("InvalidParameterException", message);
