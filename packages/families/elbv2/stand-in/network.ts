/** There is no EC2 here. Any id of the right form exists, each subnet is in a zone of its own, and all in one VPC. */
import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError } from "@hawser/stand-in";
import { invalid, misconfigured } from "./state.ts";

export const VPC_ID = "vpc-0123456789abcdef0";
export const DEFAULT_GROUP = "sg-0000000000000000d";

export const isIdOf = (prefix: string, id = ""): boolean => new RegExp(`^${prefix}-[\\w-]+$`).test(id);

export function zonesOf(
  { Subnets, SubnetMappings }: Pick<sdk.SetSubnetsInput, "Subnets" | "SubnetMappings">,
  type: sdk.LoadBalancerTypeEnum | undefined,
  region: string,
): sdk.AvailabilityZone[] {
  if (Boolean(Subnets?.length) === Boolean(SubnetMappings?.length)) throw invalid("Give subnets or subnet mappings.");
  const mappings = Subnets?.length ? Subnets.map((SubnetId) => ({ SubnetId })) : (SubnetMappings ?? []);
  if (type === "application" && mappings.length < 2) throw invalid("It needs subnets in at least two zones.");
  return mappings
    .toSorted((a, b) => (a.SubnetId ?? "").localeCompare(b.SubnetId ?? ""))
    .map(({ SubnetId, ...address }, at) => {
      if (!isIdOf("subnet", SubnetId))
        throw new AwsError("SubnetNotFoundException", `'${SubnetId ?? ""}' is no subnet.`);
      const hasAddress = Object.values(address).some(Boolean);
      if (hasAddress && type !== "network") throw misconfigured("Only a network load balancer takes addresses.");
      const ZoneName = region + String.fromCharCode(97 + at);
      return { ZoneName, SubnetId, LoadBalancerAddresses: hasAddress ? [address] : [] };
    });
}

export function checkGroups(groups: string[], type: sdk.LoadBalancerTypeEnum | undefined): void {
  if (type === "gateway") throw misconfigured("A gateway load balancer has no security groups.");
  if (groups.length === 0) throw invalid("It needs at least one security group.");
  const wrong = groups.find((id) => !isIdOf("sg", id));
  if (wrong !== undefined) throw new AwsError("InvalidSecurityGroupException", `'${wrong}' is no security group.`);
}
