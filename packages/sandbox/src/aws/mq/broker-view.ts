import type { BrokerInstance, DescribeBrokerResponse, LogsSummary } from "@aws-sdk/client-mq";
import { type Broker, stateOf } from "./state.ts";
import { userSummaries } from "./users.ts";

/** moto gives every broker the same host names, which would hide a mix-up between brokers. */
function instances({ id, engine, base }: Broker, region: string): BrokerInstance[] | undefined {
  return base.BrokerInstances?.map(({ ConsoleURL, Endpoints, IpAddress }, index) => {
    const host = `${engine === "ActiveMQ" ? `${id}-${index + 1}` : id}.mq.${region}.amazonaws.com`;
    const onHost = (url: string): string => url.replace(/\/\/[^:]+/, `//${host}`);
    return {
      ConsoleURL: ConsoleURL && onHost(ConsoleURL),
      Endpoints: Endpoints?.map(onHost),
      IpAddress: engine === "ActiveMQ" ? IpAddress : undefined,
    };
  });
}

function logs({ id, settings: { Logs = {} }, pending }: Broker): LogsSummary {
  return {
    General: Logs.General,
    GeneralLogGroup: `/aws/amazonmq/broker/${id}/general`,
    Audit: Logs.Audit,
    AuditLogGroup: Logs.Audit === undefined ? undefined : `/aws/amazonmq/broker/${id}/audit`,
    Pending: pending.Logs,
  };
}

/** The encoder drops what a response has no member for, the LDAP password among it. */
export function viewBroker(broker: Broker, region: string): DescribeBrokerResponse {
  const { settings, pending } = broker;
  return {
    ...broker.base,
    ...settings,
    BrokerId: broker.id,
    BrokerArn: broker.arn,
    BrokerState: stateOf(broker),
    BrokerInstances: stateOf(broker) === "CREATION_IN_PROGRESS" ? [] : instances(broker, region),
    Configurations: {
      Current: settings.Configuration,
      Pending: pending.Configuration,
      History: broker.configurationHistory,
    },
    Logs: logs(broker),
    Tags: broker.tags,
    Users: broker.engine === "ActiveMQ" ? userSummaries(broker) : [],
    PendingAuthenticationStrategy: pending.AuthenticationStrategy,
    PendingDataReplicationMode: pending.DataReplicationMode,
    PendingEngineVersion: pending.EngineVersion,
    PendingHostInstanceType: pending.HostInstanceType,
    PendingLdapServerMetadata: pending.LdapServerMetadata,
    PendingStorageSize: pending.StorageSize,
  };
}
