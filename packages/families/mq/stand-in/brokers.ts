import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type {
  BrokerStorageType,
  BrokerSummary,
  CreateBrokerRequest,
  CreateBrokerResponse,
  DeleteBrokerResponse,
  DescribeBrokerResponse,
  EngineType,
  ListBrokersRequest,
  ListBrokersResponse,
  UpdateBrokerRequest,
  UpdateBrokerResponse,
} from "@aws-sdk/client-mq";
import {
  arnIn,
  AwsError,
  type Checked,
  fromMoto,
  given,
  isVisible,
  omit,
  page,
  pick,
  Replay,
  withTags,
} from "@hawser/stand-in";
import {
  checkCreate,
  checkMembers,
  engineOf,
  normalWindow,
  requestedSettings,
  resolveVersion,
  versionOfConfiguration,
} from "./broker-rules.ts";
import { viewBroker } from "./broker-view.ts";
import { addConfiguration, checkUsable } from "./configurations.ts";
import { badRequest, type Broker, type MqState, pageSizes, rebootSettings, requireRunning, stateOf } from "./state.ts";

type Create = Checked<CreateBrokerRequest, "BrokerName" | "EngineType">;

interface ById {
  BrokerId: string;
}

/** moto's description of the new broker, with the defaults and spellings that it lacks. */
async function createInMoto(mq: MqState, engine: Broker["engine"], input: Create): Promise<DescribeBrokerResponse> {
  const { BrokerId } = await mq.moto.createBroker(omit(input, ["Tags", "Configuration", "Users"]));
  const described = await mq.moto.describeBroker({ BrokerId });
  const { DataReplicationPrimaryBrokerArn: primary } = input;
  const inNoVpc = engine === "RabbitMQ" && input.PubliclyAccessible === true;
  return {
    ...described,
    EngineType: engine as EngineType,
    AutoMinorVersionUpgrade: input.AutoMinorVersionUpgrade ?? true,
    StorageType: (input.StorageType?.toLowerCase() ?? (engine === "ActiveMQ" ? "efs" : "ebs")) as BrokerStorageType,
    SecurityGroups: input.SecurityGroups ?? (inNoVpc ? undefined : ["sg-00000000000000000"]),
    MaintenanceWindowStartTime: normalWindow(fromMoto(described.MaintenanceWindowStartTime)),
    DataReplicationMetadata:
      primary === undefined
        ? undefined
        : {
            DataReplicationRole: "REPLICA",
            DataReplicationCounterpart: { BrokerId: primary.split(":").at(-1), Region: primary.split(":")[3] },
          },
  };
}

/** It outlives the broker. */
function automaticConfiguration(mq: MqState, engine: Broker["engine"], input: Create): { Id: string } {
  const { id } = addConfiguration(mq, {
    name: `${input.BrokerName}-configuration`,
    engine,
    version: versionOfConfiguration(engine, input.EngineVersion),
    strategy: input.AuthenticationStrategy ?? "SIMPLE",
    tags: {},
    automatic: true,
  });
  return { Id: id };
}

export async function createBroker(
  mq: MqState,
  input: Create,
): Promise<CreateBrokerResponse | Replay<CreateBrokerResponse>> {
  const { BrokerName: name, CreatorRequestId: token } = input;
  const clash = mq
    .brokers()
    .find((each) => each.name === name || (token !== undefined && each.creatorRequestId === token));
  if (clash !== undefined) {
    const repeated = token !== undefined && clash.creatorRequestId === token && clash.name === name;
    if (repeated) return new Replay({ BrokerId: clash.id, BrokerArn: clash.arn });
    throw new AwsError("ConflictException", `The broker ${clash.name} already has this name or CreatorRequestId.`);
  }
  const engine = engineOf(input.EngineType);
  checkCreate(engine, input);
  checkUsable(mq, engine, input.Configuration);
  const version = resolveVersion(engine, input.EngineVersion, input.AutoMinorVersionUpgrade ?? true);
  const tags = withTags({}, input.Tags, "BadRequestException");
  const base = await createInMoto(mq, engine, { ...input, EngineVersion: version });
  const id = `b-${randomUUID()}`;
  const broker: Broker = {
    id,
    arn: arnIn(mq.scope, "mq", `broker:${name}:${id}`),
    name,
    engine,
    idInMoto: fromMoto(base.BrokerId),
    creatorRequestId: token,
    base,
    settings: {
      ...requestedSettings({
        AuthenticationStrategy: "SIMPLE",
        DataReplicationMode: "NONE",
        Configuration: input.Configuration ?? automaticConfiguration(mq, engine, input),
        ResourceShareArns: [],
        ...input,
      }),
      EngineVersion: version,
      Logs: pick(fromMoto(base.Logs), ["General", "Audit"]),
    },
    pending: {},
    configurationHistory: [],
    users: new Map(input.Users?.map((user) => [user.Username ?? "", { current: user }])),
    tags,
    reboots: 0,
    lag: mq.scope.account.clock.start("readLag"),
  };
  mq.begin(broker, "CREATION_IN_PROGRESS", "brokerCreating");
  mq.add(broker);
  return { BrokerId: id, BrokerArn: broker.arn };
}

export function describeBroker(mq: MqState, { BrokerId }: ById): DescribeBrokerResponse {
  return viewBroker(mq.broker(BrokerId, "read"), mq.scope.region);
}

export function listBrokers(mq: MqState, input: ListBrokersRequest): ListBrokersResponse {
  const request = { token: input.NextToken, size: input.MaxResults };
  const { items, next } = page(mq.brokers().filter(isVisible), ({ name }) => name, pageSizes, request);
  return {
    BrokerSummaries: items.map((broker) => viewBroker(broker, mq.scope.region) as BrokerSummary),
    NextToken: next,
  };
}

/** moto would apply everything at once, so updates stay here. */
export function updateBroker(mq: MqState, input: UpdateBrokerRequest & ById): UpdateBrokerResponse {
  const broker = mq.broker(input.BrokerId);
  const { engine, base, settings } = broker;
  requireRunning(broker);
  checkMembers(engine, base.PubliclyAccessible === true, input);
  if (engine === "RabbitMQ" && input.SecurityGroups !== undefined) {
    throw badRequest("The security groups of a RabbitMQ broker cannot be changed.");
  }
  checkUsable(mq, engine, input.Configuration);
  const autoUpgrade = (input.AutoMinorVersionUpgrade ?? base.AutoMinorVersionUpgrade) === true;
  const version = resolveVersion(engine, input.EngineVersion, autoUpgrade, settings.EngineVersion);
  // An upgrade that is still pending needs the flag just as much.
  if (input.EngineVersion === undefined)
    resolveVersion(engine, undefined, autoUpgrade, broker.pending.EngineVersion ?? version);
  const wanted = {
    ...broker.pending,
    ...requestedSettings({
      ...input,
      EngineVersion: input.EngineVersion && version,
      Logs: input.Logs && { ...settings.Logs, ...broker.pending.Logs, ...input.Logs },
    }),
  };
  broker.pending = pick(
    wanted,
    rebootSettings.filter((name) => !isDeepStrictEqual(wanted[name], settings[name])),
  );
  const immediate = given({
    AutoMinorVersionUpgrade: input.AutoMinorVersionUpgrade,
    MaintenanceWindowStartTime: input.MaintenanceWindowStartTime && normalWindow(input.MaintenanceWindowStartTime),
    SecurityGroups: input.SecurityGroups,
  });
  broker.base = { ...base, ...immediate };
  return {
    ...broker.base,
    ...settings,
    ...broker.pending,
    BrokerId: broker.id,
    DataReplicationMode: settings.DataReplicationMode,
    PendingDataReplicationMode: broker.pending.DataReplicationMode,
  };
}

export function rebootBroker(mq: MqState, { BrokerId }: ById): object {
  const broker = mq.broker(BrokerId);
  requireRunning(broker);
  mq.begin(broker, "REBOOT_IN_PROGRESS", "brokerRebooting");
  return {};
}

export function rebootBrokersWithPendingChanges(mq: MqState): void {
  for (const broker of mq.brokers()) {
    const waiting = Object.keys(broker.pending).length > 0 || [...broker.users.values()].some(({ next }) => next);
    if (waiting && stateOf(broker) === "RUNNING") mq.begin(broker, "REBOOT_IN_PROGRESS", "brokerRebooting");
  }
}

export async function deleteBroker(
  mq: MqState,
  { BrokerId }: ById,
): Promise<DeleteBrokerResponse | Replay<DeleteBrokerResponse>> {
  const broker = mq.broker(BrokerId);
  if (stateOf(broker) === "DELETION_IN_PROGRESS") return new Replay({ BrokerId });
  if (stateOf(broker) === "CREATION_IN_PROGRESS" || stateOf(broker) === "REBOOT_IN_PROGRESS")
    throw badRequest(`A broker cannot be deleted while it is ${stateOf(broker)}.`);
  await mq.moto.deleteBroker({ BrokerId: broker.idInMoto });
  mq.begin(broker, "DELETION_IN_PROGRESS", "brokerDeleting");
  return { BrokerId };
}
