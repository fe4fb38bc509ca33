import type { CreateStageRequest, RouteSettings, Stage } from "@aws-sdk/client-apigatewayv2";
import { omit, pick } from "@hawser/stand-in";
import { deployAutomatically } from "./deployments.ts";
import type { Kind } from "./kind.ts";
import {
  type ApiEntry,
  badRequest,
  checkDescription,
  find,
  type GatewayState,
  membersOf,
  notFound,
  patched,
  requireWebSocket,
} from "./state.ts";

export type StageMembers = CreateStageRequest & Stage & { ApiId: string };

interface ByName {
  ApiId: string;
  StageName: string;
}

function settingsWith(api: ApiEntry, current: RouteSettings | undefined, changes: RouteSettings = {}): RouteSettings {
  if (changes.LoggingLevel !== undefined || changes.DataTraceEnabled !== undefined) {
    requireWebSocket(api, "a logging level and data tracing");
  }
  if ((changes.ThrottlingBurstLimit ?? 0) < 0 || (changes.ThrottlingRateLimit ?? 0) < 0) {
    throw badRequest("A throttling limit cannot be negative.");
  }
  const logging: RouteSettings = { DataTraceEnabled: false, LoggingLevel: "OFF" };
  const defaults = { DetailedMetricsEnabled: false, ...(api.members.ProtocolType === "HTTP" ? {} : logging) };
  return { ...defaults, ...patched(current, changes) };
}

function routeSettingsWith(
  api: ApiEntry,
  current: Stage["RouteSettings"],
  changes: Stage["RouteSettings"],
): Stage["RouteSettings"] {
  const byKey = { ...current };
  for (const [key, settings] of Object.entries(changes ?? {})) {
    if (!membersOf(api.routes).some(({ RouteKey }) => RouteKey === key)) throw notFound(`The API has no route ${key}.`);
    byKey[key] = settingsWith(api, byKey[key], settings);
  }
  return byKey;
}

function check(api: ApiEntry, stage: StageMembers): void {
  const { StageName = "", DeploymentId, AccessLogSettings: log } = stage;
  if (!/^(\$default|[\w-]{1,128})$/.test(StageName)) throw badRequest(`"${StageName}" is not a valid stage name.`);
  checkDescription(stage.Description);
  if (stage.ClientCertificateId !== undefined) requireWebSocket(api, "client certificates");
  if (DeploymentId !== undefined && !api.deployments.has(DeploymentId)) {
    throw badRequest(`The API has no deployment ${DeploymentId}.`);
  }
  if (
    log &&
    !(log.DestinationArn?.startsWith("arn:") && /\$context\.(requestId|extendedRequestId)/.test(log.Format ?? ""))
  ) {
    throw badRequest("An access log needs a DestinationArn, and a Format with $context.requestId.");
  }
  for (const [name, value] of Object.entries(stage.StageVariables ?? {})) {
    if (!/^\w+$/.test(name) || !/^[\w .~:/?#&=,-]+$/.test(value))
      throw badRequest(`The variable ${name} is not valid.`);
  }
}

function refuseIfManaged(stage: Stage | undefined): void {
  if (stage?.ApiGatewayManaged) throw badRequest("API Gateway manages this stage.");
}

export const stages: Kind<StageMembers> = {
  name: "Stage",
  idMember: "StageName",
  key: { member: "StageName", errorCode: "ConflictException" },
  siblings: (gateway, { ApiId }, purpose) => gateway.api(ApiId, purpose).stages,
  plan: (gateway, merged, changes, current) => {
    const api = gateway.api(merged.ApiId);
    refuseIfManaged(current);
    if (current !== undefined && merged.AutoDeploy && changes.DeploymentId !== undefined) {
      throw badRequest("DeploymentId cannot be updated while AutoDeploy is on.");
    }
    const log = merged.AccessLogSettings && patched(current?.AccessLogSettings, changes.AccessLogSettings);
    const stage = {
      AutoDeploy: false,
      ...merged,
      AccessLogSettings: log && { ...log, DestinationArn: log.DestinationArn?.replace(/:\*$/, "") },
      DefaultRouteSettings: settingsWith(api, current?.DefaultRouteSettings, changes.DefaultRouteSettings),
      RouteSettings: routeSettingsWith(api, current?.RouteSettings, changes.RouteSettings),
      StageVariables: patched(current?.StageVariables, changes.StageVariables),
      LastUpdatedDate: new Date(),
    };
    check(api, stage);
    return stage;
  },
  create: async ({ moto }, planned) => pick(await moto.createStage(planned), ["CreatedDate"]),
  written: (gateway, { members }, earlier) => {
    if (members.AutoDeploy && !earlier?.AutoDeploy) deployAutomatically(gateway, members);
  },
  remove: (gateway, { id, members }) => {
    refuseIfManaged(members);
    if (gateway.mappingsTo(members.ApiId).some(({ Stage }) => Stage === id)) {
      throw badRequest("An API mapping still uses this stage.");
    }
    return gateway.moto.deleteStage({ ApiId: members.ApiId, StageName: id });
  },
};

/** The stage that quick create makes. */
export async function addManagedStage(gateway: GatewayState, api: ApiEntry): Promise<void> {
  const request = { ApiId: api.id, StageName: "$default", AutoDeploy: true, ApiGatewayManaged: true, Tags: {} };
  const planned = stages.plan(gateway, request, request);
  const entry = gateway.entry("$default", { ...planned, ...(await stages.create(gateway, planned)) });
  api.stages.set(entry.id, entry);
  deployAutomatically(gateway, entry.members);
}

export function deleteAccessLogSettings(gateway: GatewayState, { ApiId, StageName }: ByName): object {
  find(gateway.api(ApiId).stages, "Stage", StageName, "write").members.AccessLogSettings = undefined;
  return {};
}

export function deleteRouteSettings(gateway: GatewayState, input: ByName & { RouteKey: string }): object {
  const { members } = find(gateway.api(input.ApiId).stages, "Stage", input.StageName, "write");
  if (members.RouteSettings?.[input.RouteKey] === undefined) throw notFound(`${input.RouteKey} has no settings.`);
  members.RouteSettings = omit(members.RouteSettings, [input.RouteKey]);
  return {};
}
