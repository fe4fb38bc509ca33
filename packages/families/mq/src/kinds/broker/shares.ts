/** The resources that RAM shares with a RabbitMQ broker. */
import type { Context, ResourceContext } from "@hawser/binding";
import type { BrokerObservation } from "../../../generated/broker.types.ts";
import type { Types } from "./hooks.ts";

type Broker = Types["resource"];

/** A call of its own, so it is made only for a broker that has shares, or still had some when last seen. */
export async function readShared(context: Context<Types>, { BrokerId }: Broker): Promise<Broker["shared"]> {
  const { list, spec, status } = context;
  if (!spec.resourceShareArns?.length && !status.sharedResources?.length) return undefined;
  const shared = await list("DescribeSharedResources", "SharedResources", { BrokerId, MaxResults: 100 });
  return shared.sort(({ ResourceArn: a = "" }, { ResourceArn: b = "" }) => Number(a > b) - Number(a < b));
}

export const sharedResources = ({ resource }: ResourceContext<Types>): BrokerObservation["sharedResources"] =>
  resource.shared?.map(({ DnsNames = [], ResourceArn = "", Status = "", Type = "" }) => ({
    dnsNames: DnsNames,
    resourceArn: ResourceArn,
    status: Status,
    type: Type,
  }));

export const hasPendingShares = ({ shared = [] }: Broker): boolean =>
  shared.some(({ Status }) => Status === "PENDING_CREATE" || Status === "PENDING_DELETE");

export const failedShares = ({ shared = [] }: Broker): string[] =>
  shared.flatMap(({ ResourceArn = "", Error: error }) =>
    error ? `${ResourceArn} cannot be shared: ${error.Code ?? ""}: ${error.Message ?? ""}` : [],
  );
