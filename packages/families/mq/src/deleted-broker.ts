import type { ListBrokersRequest, ListBrokersResponse } from "@aws-sdk/client-mq";
import { AwsError } from "@hawser/aws";
import { pagesOf } from "@hawser/binding";

type Call = (operation: "ListBrokers", input: ListBrokersRequest) => Promise<ListBrokersResponse>;

async function isListed(call: Call, broker: string): Promise<boolean> {
  const pages = pagesOf("NextToken", (NextToken) => call("ListBrokers", { MaxResults: 100, NextToken }));
  for await (const { BrokerSummaries = [] } of pages) {
    const names = BrokerSummaries.flatMap(({ BrokerId, BrokerName, BrokerArn }) => [BrokerId, BrokerName, BrokerArn]);
    if (names.includes(broker)) return true;
  }
  return false;
}

/**
 * AWS may answer 403 about a broker that is gone, just as about one that we may not see. Only a whole listing without
 * the broker tells them apart.
 */
export async function unlessBrokerIsGone<T>(call: Call, broker: string, read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    const isForbidden = error instanceof AwsError && error.code === "ForbiddenException";
    if (isForbidden && !(await isListed(call, broker).catch(() => true))) return undefined;
    throw error;
  }
}
