import type { ResourceContext, UpdateContext } from "@hawser/binding";
import { asFields } from "@hawser/runtime";
import type { BrokerObservation, BrokerParameters, BrokerTypes } from "../../generated/broker.types.ts";

export type Types = BrokerTypes & { resource: { users?: BrokerObservation["user"]; heldByUserObjects?: string[] } };

export const isRabbit = (engineType: string | undefined): boolean => engineType?.toUpperCase() === "RABBITMQ";

/** AWS reports some settings of a RabbitMQ broker that it would refuse to be sent. */
export const unlessRabbit = ({ engineType }: BrokerParameters): boolean => !isRabbit(engineType);

export function connectionDetails({ instances = [] }: BrokerObservation): Record<string, string | undefined> {
  return Object.fromEntries(
    instances.flatMap(({ consoleUrl, ipAddress, endpoints = [] }, i) => [
      [`instance_${i}_console_url`, consoleUrl] as const,
      [`instance_${i}_ip_address`, ipAddress] as const,
      ...endpoints.map((endpoint, j) => [`instance_${i}_endpoint_${j}`, endpoint] as const),
    ]),
  );
}

/** A call of its own, so it is made only for a broker that has shares. */
export async function sharedResources({
  call,
  resource,
  spec,
}: ResourceContext<Types>): Promise<BrokerObservation["sharedResources"]> {
  if (!spec.resourceShareArns?.length) return undefined;
  const { SharedResources } = await call("DescribeSharedResources", { BrokerId: resource.BrokerId, MaxResults: 100 });
  return SharedResources?.map(({ DnsNames = [], ResourceArn = "", Status = "", Type = "" }) => ({
    dnsNames: DnsNames,
    resourceArn: ResourceArn,
    status: Status,
    type: Type,
  }));
}

/** RabbitMQ has no audit log, and refuses even to have it switched off. */
export function withoutRabbitAudit(parameters: BrokerParameters): BrokerParameters {
  if (!isRabbit(parameters.engineType) || parameters.logs?.audit !== "false") return parameters;
  return { ...parameters, logs: { general: parameters.logs.general } };
}

export function noAuditForRabbit({ request, resource }: UpdateContext<Types>): void {
  const logs = asFields(request.Logs);
  if (!isRabbit(resource.EngineType)) logs.Audit ??= false;
  else if (logs.Audit === false) delete logs.Audit;
}

/** Most changes wait for a reboot, which is the user's to ask for. */
export async function rebootWhenAsked(context: ResourceContext<Types> & { creating: boolean }): Promise<boolean> {
  const { call, resource, spec, creating } = context;
  const pending = [
    ...[resource.PendingAuthenticationStrategy, resource.PendingEngineVersion, resource.PendingHostInstanceType],
    ...[resource.PendingLdapServerMetadata, resource.PendingDataReplicationMode, resource.PendingSecurityGroups?.[0]],
    ...[
      resource.Configurations?.Pending,
      resource.Logs?.Pending,
      ...(resource.Users ?? []).map((user) => user.PendingChange),
    ],
  ];
  if (!(creating || spec.applyImmediately) || pending.every((change) => change === undefined)) return false;
  await call("RebootBroker", { BrokerId: resource.BrokerId });
  return true;
}
