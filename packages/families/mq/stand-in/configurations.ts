import { randomUUID } from "node:crypto";
import type {
  AuthenticationStrategy,
  Configuration,
  ConfigurationId,
  CreateConfigurationRequest,
  DescribeConfigurationRevisionResponse,
  EngineType,
  ListConfigurationRevisionsResponse,
  ListConfigurationsRequest,
  ListConfigurationsResponse,
  UpdateConfigurationRequest,
  UpdateConfigurationResponse,
} from "@aws-sdk/client-mq";
import { arnIn, AwsError, type Checked, isVisible, omit, page, withTags } from "@hawser/stand-in";
import { checkStrategy, engineOf, versionOfConfiguration } from "./broker-rules.ts";
import { initialData, sanitize } from "./configuration-data.ts";
import { badRequest, type Broker, type ConfigurationRecord, type MqState, pageSizes } from "./state.ts";

interface ById {
  ConfigurationId: string;
}

function view({ id, arn, name, engine, version, strategy, revisions, tags }: ConfigurationRecord): Configuration {
  const latest = revisions.at(-1);
  return {
    Id: id,
    Arn: arn,
    Name: name,
    EngineType: engine as EngineType,
    EngineVersion: version,
    AuthenticationStrategy: strategy.toLowerCase() as AuthenticationStrategy,
    Created: revisions[0]?.Created,
    Description: latest?.Description,
    LatestRevision: latest,
    Tags: tags,
  };
}

export function addConfiguration(
  mq: MqState,
  members: Pick<ConfigurationRecord, "name" | "engine" | "version" | "strategy" | "tags" | "automatic">,
  Description = `The default for ${members.name}`,
): ConfigurationRecord {
  const id = `c-${randomUUID()}`;
  const record = {
    ...members,
    id,
    arn: arnIn(mq.scope, "mq", `configuration:${id}`),
    revisions: [{ Revision: 1, Created: new Date(), Description, Data: initialData[members.engine] }],
    lag: mq.scope.account.clock.start("readLag"),
  };
  mq.configurations.set(id, record);
  return record;
}

export function checkUsable(mq: MqState, engine: Broker["engine"], reference: ConfigurationId | undefined): void {
  if (reference === undefined) return;
  const { Id = "", Revision = 1 } = reference;
  const record = mq.configurations.get(Id);
  if (record?.revisions[Revision - 1] === undefined) throw badRequest(`There is no revision ${Revision} of ${Id}.`);
  if (record.engine !== engine) throw badRequest(`${Id} is a configuration for ${record.engine}.`);
}

export async function createConfiguration(
  mq: MqState,
  input: Checked<CreateConfigurationRequest, "Name" | "EngineType">,
): Promise<Configuration> {
  const { Name: name, AuthenticationStrategy: strategy = "SIMPLE" } = input;
  if (!/^[\w.~-]{1,150}$/.test(name)) throw badRequest(`"${name}" is not a valid configuration name.`);
  const engine = engineOf(input.EngineType);
  checkStrategy(engine, strategy);
  const version = versionOfConfiguration(engine, input.EngineVersion);
  const tags = withTags({}, input.Tags, "BadRequestException");
  const { LatestRevision } = await mq.moto.createConfiguration({ ...omit(input, ["Tags"]), EngineVersion: version });
  const members = { name, engine, version, strategy, tags, automatic: false };
  return view(addConfiguration(mq, members, LatestRevision?.Description));
}

export function describeConfiguration(mq: MqState, { ConfigurationId }: ById): Configuration {
  return view(mq.configuration(ConfigurationId, "read"));
}

export function listConfigurations(mq: MqState, input: ListConfigurationsRequest): ListConfigurationsResponse {
  const request = { token: input.NextToken, size: input.MaxResults };
  const { items, next } = page([...mq.configurations.values()].filter(isVisible), ({ id }) => id, pageSizes, request);
  return { Configurations: items.map(view), MaxResults: input.MaxResults ?? pageSizes.usual, NextToken: next };
}

/** moto sorts its revisions as text and so never gets past the tenth; they are kept here. */
export function updateConfiguration(
  mq: MqState,
  input: Checked<UpdateConfigurationRequest, "Data"> & ById,
): UpdateConfigurationResponse {
  const record = mq.configuration(input.ConfigurationId);
  const { data, warnings } = sanitize(record.engine, input.Data);
  const { revisions } = record;
  revisions.push({ Revision: revisions.length + 1, Created: new Date(), Description: input.Description, Data: data });
  return { ...view(record), Warnings: warnings };
}

export function describeConfigurationRevision(
  mq: MqState,
  { ConfigurationId, ConfigurationRevision: number }: ById & { ConfigurationRevision: string },
): DescribeConfigurationRevisionResponse {
  const revision = mq.configuration(ConfigurationId, "read").revisions[Number(number) - 1];
  if (revision === undefined) throw new AwsError("NotFoundException", `Revision ${number} not found.`);
  return { ...revision, ConfigurationId };
}

export function listConfigurationRevisions(
  mq: MqState,
  input: ListConfigurationsRequest & ById,
): ListConfigurationRevisionsResponse {
  const { ConfigurationId, MaxResults = pageSizes.usual } = input;
  const { revisions } = mq.configuration(ConfigurationId, "read");
  const request = { token: input.NextToken, size: MaxResults };
  const { items, next } = page(revisions, ({ Revision }) => String(Revision).padStart(9, "0"), pageSizes, request);
  return { ConfigurationId, MaxResults, Revisions: items, NextToken: next };
}

export function deleteConfiguration(mq: MqState, { ConfigurationId }: ById): ById {
  const { id } = mq.configuration(ConfigurationId);
  const user = mq
    .brokers()
    .find(({ settings, pending }) => [settings, pending].some((each) => each.Configuration?.Id === id));
  if (user !== undefined) throw new AwsError("ConflictException", `The broker ${user.name} still uses ${id}.`);
  mq.configurations.delete(id);
  return { ConfigurationId };
}
