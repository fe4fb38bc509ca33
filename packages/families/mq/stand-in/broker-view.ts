import type { BrokerInstance, DescribeBrokerResponse, LogsSummary } from "@aws-sdk/client-mq";
import { compareVersions } from "@hawser/stand-in";
import { type Broker, stateOf } from "./state.ts";
import { userSummaries } from "./users.ts";

/** AWS promises no order, so every reboot turns the lists round. */
const reordered = <T>(items: T[], { reboots }: Broker): T[] => (reboots % 2 === 0 ? items : items.toReversed());

/** RabbitMQ's metrics, which AWS lists first. */
function metricsEndpoints({ engine, settings }: Broker, host: string): string[] {
  const hasMetrics = engine === "RabbitMQ" && compareVersions(settings.EngineVersion ?? "", "4.2") >= 0;
  return hasMetrics ? [`https://${host}:16001`] : [];
}

/** moto gives every broker the same host names, which would hide a mix-up between brokers. */
function instances(broker: Broker, region: string): BrokerInstance[] {
  const { id, engine, base } = broker;
  const all = (base.BrokerInstances ?? []).map(({ ConsoleURL, Endpoints = [], IpAddress }, index) => {
    const host = `${engine === "ActiveMQ" ? `${id}-${index + 1}` : id}.mq.${region}.amazonaws.com`;
    const onHost = (url: string): string => url.replace(/\/\/[^:]+/, `//${host}`);
    return {
      ConsoleURL: ConsoleURL && onHost(ConsoleURL),
      Endpoints: reordered([...metricsEndpoints(broker, host), ...Endpoints.map(onHost)], broker),
      IpAddress: engine === "ActiveMQ" ? IpAddress : undefined,
    };
  });
  return reordered(all, broker);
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
