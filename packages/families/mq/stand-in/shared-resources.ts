import type {
  DescribeSharedResourcesRequest,
  DescribeSharedResourcesResponse,
  SharedResource,
} from "@aws-sdk/client-mq";
import { type Checked, page } from "@hawser/stand-in";
import { type MqState, pageSizes } from "./state.ts";

/** Lists the shares alone, since nothing here knows what is in them. */
export function describeSharedResources(
  mq: MqState,
  input: Checked<DescribeSharedResourcesRequest, "BrokerId">,
): DescribeSharedResourcesResponse {
  const { settings, pending } = mq.broker(input.BrokerId, "read");
  const current = settings.ResourceShareArns ?? [];
  const wanted = pending.ResourceShareArns ?? current;
  const view = (arn: string): SharedResource => {
    const kept = current.includes(arn) ? "AVAILABLE" : "PENDING_CREATE";
    return { ResourceArn: arn, Type: "RESOURCE_SHARE", Status: wanted.includes(arn) ? kept : "PENDING_DELETE" };
  };
  const request = { token: input.NextToken, size: input.MaxResults };
  const { items, next } = page([...new Set([...current, ...wanted])], String, { ...pageSizes, least: 1 }, request);
  return { SharedResources: items.map(view), NextToken: next };
}
