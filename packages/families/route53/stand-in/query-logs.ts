import type { QueryLoggingConfig } from "@aws-sdk/client-route-53";
import { bare, type Route53Inventory, type Route53Mends } from "./state.ts";

const withoutStreams = (arn = ""): string => arn.replace(/:\*$/, "");

const shown = (config: QueryLoggingConfig | undefined): QueryLoggingConfig => ({
  ...{ Id: config?.Id, HostedZoneId: config?.HostedZoneId },
  CloudWatchLogsLogGroupArn: withoutStreams(config?.CloudWatchLogsLogGroupArn),
});

export const queryLogInventory: Route53Inventory = {
  QueryLog: {
    operations: /QueryLogging|^DeleteHostedZone$/,
    notFound: "NoSuchQueryLoggingConfig",
    list: async ({ all }) =>
      (await all("ListQueryLoggingConfigs", "QueryLoggingConfigs")).map(({ Id }) => ({ id: Id })),
  },
};

/** moto knows a log group only by the ARN that ends in `:*`, and Terraform sends the one that does not. */
export const queryLogMends: Route53Mends = {
  async CreateQueryLoggingConfig({ HostedZoneId, CloudWatchLogsLogGroupArn: arn }, { moto }) {
    const input = { HostedZoneId, CloudWatchLogsLogGroupArn: `${withoutStreams(arn)}:*` };
    const { QueryLoggingConfig, Location } = await moto.createQueryLoggingConfig(input);
    return { QueryLoggingConfig: shown(QueryLoggingConfig), Location };
  },
  GetQueryLoggingConfig: async (input, { moto }) => ({
    QueryLoggingConfig: shown((await moto.getQueryLoggingConfig(input)).QueryLoggingConfig),
  }),
  // moto also lists those of other zones.
  async ListQueryLoggingConfigs(input, { moto }) {
    const { QueryLoggingConfigs = [], NextToken } = await moto.listQueryLoggingConfigs(input);
    const own = QueryLoggingConfigs.filter(
      (each) => bare(input.HostedZoneId ?? each.HostedZoneId) === each.HostedZoneId,
    );
    return { QueryLoggingConfigs: own.map(shown), NextToken };
  },
};
