import { type DBInstance, type DBSnapshot, RDS } from "@aws-sdk/client-rds";
import type { Scope } from "../account.ts";
import { AwsError } from "../errors.ts";
import { isVisible, type Lagging } from "../lag.ts";
import type { Tags } from "../tags.ts";
import type { Timing, Wait } from "../timing.ts";
import { invalidState } from "./errors.ts";
import type { Changes, Settings } from "./settings.ts";

export interface Instance extends Lagging {
  region: string;
  resourceId: string;
  /** moto's latest answer, over which the rest is laid. */
  base: DBInstance;
  settings: Settings;
  /** Waiting for the maintenance window. */
  deferred: Changes;
  /** `applying` takes effect when the wait is over. */
  operation?: { status: string; wait: Wait; applying: Changes };
  parametersAwaitReboot: boolean;
  password: string | undefined;
  tags: Tags;
  replicaOf?: Instance;
  replicas: Set<Instance>;
}

export interface Snapshot extends Lagging {
  identifier: string;
  base: DBSnapshot;
  creating: Wait;
  tags: Tags;
  /** The instance as it was. */
  source: Pick<Instance, "resourceId" | "settings" | "password" | "tags">;
}

export interface SubnetGroup extends Lagging {
  name: string;
  description: string;
  subnetIds: string[];
  tags: Tags;
}

export function statusOf(instance: Instance): string {
  return instance.operation?.status ?? "available";
}

export function requireAvailable(instance: Instance): void {
  if (instance.operation === undefined) return;
  throw invalidState(`Database instance ${instance.settings.DBInstanceIdentifier} is ${statusOf(instance)}.`);
}

export class RdsState {
  readonly scope: Scope;
  readonly snapshots = new Map<string, Snapshot>();
  readonly subnetGroups = new Map<string, SubnetGroup>();
  private readonly all = new Set<Instance>();

  constructor(scope: Scope) {
    this.scope = scope;
  }

  get moto(): RDS {
    return this.scope.account.moto.client(RDS, "rds", this.scope.region);
  }

  /** Finishes the operations whose time is up, and gives the instances that are left. */
  instances(): Instance[] {
    for (const instance of this.all) {
      const { operation } = instance;
      if (!operation?.wait.isOver()) continue;
      instance.settings = { ...instance.settings, ...operation.applying };
      instance.operation = undefined;
      if (operation.status === "deleting") this.remove(instance);
    }
    return [...this.all];
  }

  add(instance: Instance): void {
    this.all.add(instance);
    instance.replicaOf?.replicas.add(instance);
  }

  begin(instance: Instance, status: string, duration: keyof Timing, applying: Changes = {}): void {
    instance.operation = { status, wait: this.scope.account.clock.start(duration), applying };
  }

  /** By identifier or ARN. */
  instance(name: string, purpose: "read" | "write" = "write"): Instance {
    const identifier = name.replace(/^arn:.*:db:/, "").toLowerCase();
    const found = this.instances().find(({ settings }) => settings.DBInstanceIdentifier === identifier);
    if (found !== undefined && (purpose === "write" || isVisible(found))) return found;
    throw new AwsError("DBInstanceNotFoundFault", `DBInstance ${identifier} not found.`);
  }

  /** A rename holds its new identifier from the moment it is asked for. */
  requireFreeIdentifier(identifier: string): void {
    const taken = this.instances().some(({ settings, deferred, operation }) =>
      [settings, deferred, operation?.applying].some((each) => each?.DBInstanceIdentifier === identifier),
    );
    if (taken) throw new AwsError("DBInstanceAlreadyExistsFault", `DB instance ${identifier} already exists.`);
  }

  /** A source given as an ARN may be in another region. */
  homeOf(name: string): RdsState {
    const region = name.startsWith("arn:") ? name.split(":")[3] : undefined;
    return region === undefined ? this : this.scope.account.state(RdsState, region);
  }

  private remove(instance: Instance): void {
    this.all.delete(instance);
    instance.replicaOf?.replicas.delete(instance);
    for (const replica of instance.replicas) replica.replicaOf = undefined;
  }
}
