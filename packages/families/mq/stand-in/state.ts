import type {
  BrokerState,
  ConfigurationRevision,
  DescribeBrokerResponse,
  Mq,
  UpdateBrokerRequest,
  User,
} from "@aws-sdk/client-mq";
import { AwsError, isVisible, type Lagging, type Scope, type Tags, type Wait } from "@hawser/stand-in";
import type facts from "./service.json";

export type Duration = keyof typeof facts.durations | keyof typeof facts.lags;

/** What only a reboot changes. */
export const rebootSettings = [
  "AuthenticationStrategy",
  "Configuration",
  "DataReplicationMode",
  "EngineVersion",
  "HostInstanceType",
  "LdapServerMetadata",
  "Logs",
  "ResourceShareArns",
  "StorageSize",
] as const;

export type RebootSettings = Pick<UpdateBrokerRequest, (typeof rebootSettings)[number]>;

/** A user with no `current` is being created; one with `next: "deleted"` is on its way out. */
export interface BrokerUser {
  current?: User;
  next?: User | "deleted";
  /** The users that came with the broker share its lag. */
  lag?: Wait;
  /** Once this is over, a new user takes effect without a reboot. */
  arrival?: Wait;
  /** It did, and so it also leaves without one. */
  skippedReboot?: true;
}

export interface ConfigurationRecord extends Lagging {
  id: string;
  arn: string;
  name: string;
  engine: Broker["engine"];
  version: string;
  strategy: string;
  /** Made by AWS for a broker that named none. */
  automatic: boolean;
  /** Oldest first. */
  revisions: (ConfigurationRevision & { Data: string })[];
  tags: Tags;
}

export interface Broker extends Lagging {
  id: string;
  arn: string;
  name: string;
  engine: "ActiveMQ" | "RabbitMQ";
  idInMoto: string;
  creatorRequestId: string | undefined;
  /** moto's description, corrected. `settings` is laid over it. */
  base: DescribeBrokerResponse;
  settings: RebootSettings;
  pending: RebootSettings;
  configurationHistory: NonNullable<RebootSettings["Configuration"]>[];
  users: Map<string, BrokerUser>;
  tags: Tags;
  reboots: number;
  operation?: { state: BrokerState; wait: Wait };
}

export const badRequest = (message: string): AwsError => new AwsError("BadRequestException", message);

export const pageSizes = { least: 5, most: 100, usual: 20, errorCode: "BadRequestException" };

export function stateOf({ operation }: Broker): BrokerState {
  return operation?.state ?? "RUNNING";
}

export function requireRunning(broker: Broker): void {
  if (broker.operation !== undefined) throw badRequest(`Broker ${broker.id} is ${stateOf(broker)}, not RUNNING.`);
}

function applyPending(broker: Broker): void {
  const { settings, pending, users } = broker;
  if (pending.Configuration && settings.Configuration) broker.configurationHistory.push(settings.Configuration);
  broker.settings = { ...settings, ...pending };
  broker.pending = {};
  broker.reboots++;
  for (const [name, { next, lag }] of users) {
    if (next === "deleted") users.delete(name);
    else if (next !== undefined) users.set(name, { current: next, lag });
  }
}

function admitNewUsers({ users }: Broker): void {
  for (const [name, { next, lag, arrival }] of users) {
    if (typeof next === "object" && arrival?.isOver()) users.set(name, { current: next, lag, skippedReboot: true });
  }
}

export class MqState {
  readonly scope: Scope;
  readonly configurations = new Map<string, ConfigurationRecord>();
  private readonly all = new Set<Broker>();

  constructor(scope: Scope) {
    this.scope = scope;
  }

  get moto(): Mq {
    return this.scope.account.motoClient("mq", this.scope.region) as Mq;
  }

  /** Finishes the operations whose time is up, and gives the brokers that are left. */
  brokers(): Broker[] {
    for (const broker of this.all) {
      admitNewUsers(broker);
      const { operation } = broker;
      if (!operation?.wait.isOver()) continue;
      broker.operation = undefined;
      if (operation.state === "REBOOT_IN_PROGRESS") applyPending(broker);
      if (operation.state === "DELETION_IN_PROGRESS") this.all.delete(broker);
    }
    return [...this.all];
  }

  add(broker: Broker): void {
    this.all.add(broker);
  }

  begin(broker: Broker, state: BrokerState, duration: Duration): void {
    broker.operation = { state, wait: this.scope.account.clock.start(duration) };
  }

  configuration(idOrArn: string, purpose: "read" | "write" = "write"): ConfigurationRecord {
    const found = [...this.configurations.values()].find(({ id, arn }) => idOrArn === id || idOrArn === arn);
    if (found !== undefined && (purpose === "write" || isVisible(found))) return found;
    throw new AwsError("NotFoundException", `Configuration ${idOrArn} not found.`);
  }

  broker(idOrArn: string, purpose: "read" | "write" = "write"): Broker {
    const found = this.brokers().find(({ id, arn }) => idOrArn === id || idOrArn === arn);
    if (found !== undefined && (purpose === "write" || isVisible(found))) return found;
    throw new AwsError("NotFoundException", `Broker ${idOrArn} not found.`);
  }
}
