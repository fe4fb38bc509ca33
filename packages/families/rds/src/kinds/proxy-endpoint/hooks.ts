import type { Context, Hooks } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { ProxyEndpointTypes as Types } from "../../../generated/proxy-endpoint.types.ts";

const OBJECT_TAGS = ["crossplane-kind", "crossplane-name", "crossplane-providerconfig"];

/**
 * After a create, provider-upjet-aws overwrites the external name with the name of the proxy. The endpoint's own name
 * survives in the status, and where a restore from backup has lost that too, its tags still tell whose it is.
 */
export const readDespiteJammedName: NonNullable<Hooks<Types>["read"]> = async (context, id, standard) => {
  const DBProxyName = context.place.dbProxyName;
  if (id !== DBProxyName) return standard();
  const [proxy, endpoint] = context.status.id?.split("/") ?? [];
  if (proxy === DBProxyName && endpoint !== undefined) {
    return (await standard({ DBProxyName, DBProxyEndpointName: endpoint })) ?? standard();
  }
  const namesake = await standard();
  // The listing would fail for a proxy that is gone, which `standard` takes as an answer.
  if (namesake ?? !(await standard({ DBProxyName }))) return namesake;
  return taggedAsOurs(context);
};

async function taggedAsOurs({ call, place, spec }: Context<Types>): Promise<Types["resource"] | undefined> {
  if (OBJECT_TAGS.some((key) => spec.tags?.[key] === undefined)) return undefined;
  // A proxy's quota of endpoints is well below one page.
  const { DBProxyEndpoints = [] } = await call("DescribeDBProxyEndpoints", { DBProxyName: place.dbProxyName });
  const ours: Types["resource"][] = [];
  for (const endpoint of DBProxyEndpoints.filter(({ IsDefault }) => !IsDefault)) {
    const { TagList = [] } = await call("ListTagsForResource", { ResourceName: endpoint.DBProxyEndpointArn });
    const bears = (key: string): boolean => TagList.some(({ Key, Value }) => Key === key && Value === spec.tags?.[key]);
    if (OBJECT_TAGS.every(bears)) ours.push(endpoint);
  }
  if (ours.length <= 1) return ours[0];
  const names = ours.map(({ DBProxyEndpointName }) => DBProxyEndpointName).join(" and ");
  throw new Refusal(`the external name is the proxy's, and ${names} bear this object's tags. Set it to one of them`);
}
