import type { VPC, VPCRegion } from "@aws-sdk/client-route-53";
import { homeRegionOf } from "@hawser/aws";
import type { Template } from "@hawser/binding";
import { bareId } from "./ids.ts";

export interface Vpc {
  vpcId?: string | undefined;
  vpcRegion?: string | undefined;
}

/** `<zone>:<VPC>`. Upstream's external name may go on with the VPC's region, which its id already implies. */
export const zoneAndVpc: Template & { within: string[] } = {
  within: ["vpcId", "zoneId"],
  render: ({ zoneId, vpcId = "" }) => `${bareId(zoneId)}:${vpcId}`,
  parse(externalName) {
    const [zoneId, vpcId] = externalName.split(":");
    return zoneId && vpcId ? { zoneId: bareId(zoneId), vpcId } : undefined;
  },
};

/** A VPC with no region is in the one where the partition's global services sign, as it is upstream. */
export const vpcOf = ({ vpcId, vpcRegion }: Vpc, partition: string): VPC => ({
  VPCId: vpcId,
  VPCRegion: (vpcRegion ?? homeRegionOf({ endpoint: { partitionId: partition } })) as VPCRegion,
});
