/** `subnets` and `subnetMapping` are two forms of one setting. AWS takes one, and upstream copies both into a spec. */
import type { FieldDefinition, UpdateContext } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { LBTypes } from "../../../generated/lb.types.ts";

type Spec = LBTypes["parameters"];
type Request = LBTypes["operations"]["SetSubnets"]["input"];

function disagreementIn({ subnets, subnetMapping }: Spec): string | undefined {
  if (!subnets || !subnetMapping) return undefined;
  const mapped = new Set(subnetMapping.map(({ subnetId }) => subnetId));
  if (mapped.size === new Set(subnets).size && subnets.every((id) => mapped.has(id))) return undefined;
  return "subnets and subnetMapping name different subnets; remove one of the two";
}

export function inOneForm(spec: Spec): Spec {
  const disagreement = disagreementIn(spec);
  if (disagreement !== undefined) throw new Refusal(disagreement);
  const { subnets, ...rest } = spec;
  return spec.subnetMapping ? rest : spec;
}

/** Each of the three fields builds the same request, which is then sent once. */
export async function setSubnets({ call, resource, want, have, changed }: UpdateContext<LBTypes>): Promise<void> {
  const request: Request = { LoadBalancerArn: resource.LoadBalancerArn };
  const moves = changed.has("subnets") || changed.has("subnetMapping");
  const mappings = moves ? want.subnetMapping : have.subnetMapping;
  if (mappings) {
    request.SubnetMappings = mappings.map((each) => ({
      SubnetId: each.subnetId,
      AllocationId: each.allocationId,
      IPv6Address: each.ipv6Address,
      PrivateIPv4Address: each.privateIpv4Address,
    }));
  } else request.Subnets = want.subnets;
  // Left out, it would go back to off.
  const prefix = changed.has("enablePrefixForIpv6SourceNat") ? want : have;
  if (prefix === want || prefix.enablePrefixForIpv6SourceNat === "on")
    request.EnablePrefixForIpv6SourceNat = prefix.enablePrefixForIpv6SourceNat as "on" | "off";
  await call("SetSubnets", request);
}

export const subnetField: FieldDefinition<LBTypes> = {
  update: setSubnets,
  remove: "keep",
  zero: "unset",
  lateInit: false,
  // Each would undo the other.
  frozen: ({ spec }) => disagreementIn(spec),
};
