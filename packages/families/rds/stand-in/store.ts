import { randomBytes } from "node:crypto";
import { arnIn, AwsError, isVisible, type Lagging, type Scope, type Tags, type Wait } from "@hawser/stand-in";
import type { Duration } from "./state.ts";
import { type Filters, list, type Listing } from "./listing.ts";

export interface Operation {
  status: string;
  wait: Wait;
  /** The status that reads go on giving until the work begins. */
  before?: { status: string; wait: Wait };
}

/** Given `statusBefore`, the work begins only after `modifyStarting`. */
export function newOperation(
  { account: { clock } }: Scope,
  status: string,
  duration: Duration,
  statusBefore?: string,
): Operation {
  const before = statusBefore === undefined ? undefined : { status: statusBefore, wait: clock.start("modifyStarting") };
  return { status, wait: clock.start(duration, before?.wait), before };
}

export function reportedStatus({ status, before }: Operation): string {
  return before?.wait.isOver() === false ? before.status : status;
}

export interface Stored extends Lagging {
  name: string;
  /** For the kinds whose ARN ends in an id rather than the name. */
  arnId?: string;
  tags: Tags;
  created: Date;
  operation?: Operation & { finish?: () => void };
}

export interface Kind {
  arnType: string;
  /** The faults for a missing resource, a taken name and a wrong state. */
  missing: string;
  taken: string;
  busy: string;
}

export type Purpose = "read" | "write";

export function randomId(prefix: string, length = 17): string {
  return `${prefix}-${randomBytes(length).toString("hex").slice(0, length)}`;
}

/** The resources of one kind in one account and region. */
export class Store<T extends Stored> {
  readonly kind: Kind;
  private readonly scope: Scope;
  private readonly items = new Set<T>();

  constructor(scope: Scope, kind: Kind) {
    this.scope = scope;
    this.kind = kind;
  }

  /** Finishes the operations whose time is up, and gives what is left. */
  all(): T[] {
    for (const item of this.items) {
      const { operation } = item;
      if (!operation?.wait.isOver()) continue;
      item.operation = undefined;
      operation.finish?.();
    }
    return [...this.items];
  }

  arn({ name, arnId }: Pick<Stored, "name" | "arnId">): string {
    return arnIn(this.scope, "rds", `${this.kind.arnType}:${arnId ?? name}`);
  }

  /** By name or ARN, in any case. */
  get(name: string): T | undefined {
    const wanted = name.toLowerCase();
    return this.all().find((item) => (wanted.startsWith("arn:") ? this.arn(item) : item.name).toLowerCase() === wanted);
  }

  find(name: string, purpose: Purpose = "write"): T {
    const item = this.get(name);
    if (item !== undefined && (purpose === "write" || isVisible(item))) return item;
    throw new AwsError(this.kind.missing, `${name} not found.`);
  }

  /** Finds a resource that has no operation under way. */
  idle(name: string): T {
    const item = this.find(name);
    if (item.operation !== undefined) throw this.wrongState(`${item.name} is ${item.operation.status}.`);
    return item;
  }

  wrongState(message: string): AwsError {
    return new AwsError(this.kind.busy, message);
  }

  requireFree(name: string): void {
    if (this.get(name) !== undefined) throw new AwsError(this.kind.taken, `${name} already exists.`);
  }

  add(members: Omit<T, "lag" | "created">): T {
    this.requireFree(members.name);
    const item = { ...members, created: new Date(), lag: this.scope.account.clock.start("readLag") } as T;
    this.items.add(item);
    return item;
  }

  begin(item: T, status: string, duration: Duration, finish?: () => void, statusBefore?: string): T {
    item.operation = { ...newOperation(this.scope, status, duration, statusBefore), finish };
    return item;
  }

  beginDeleting(item: T, status = "deleting"): T {
    if (item.operation?.status === status) throw this.wrongState(`${item.name} is already being deleted.`);
    return this.begin(item, status, "instanceDeleting", () => this.remove(item));
  }

  remove(item: T): void {
    this.items.delete(item);
  }

  removeWhere(matches: (item: T) => boolean): void {
    for (const item of this.items) if (matches(item)) this.items.delete(item);
  }

  /** The resource named, or else one page of them all. */
  page(name: string | undefined, input: Listing, filters: Filters<T> = {}): { items: T[]; next: string | undefined } {
    return list(name ? [this.find(name, "read")] : this.all(), (item) => item.name, input, filters);
  }
}

export function statusOr({ operation }: Stored, settled = "available"): string {
  return operation === undefined ? settled : reportedStatus(operation);
}
