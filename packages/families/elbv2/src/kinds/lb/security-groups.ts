import type { UpdateContext } from "@hawser/binding";
import type { LBTypes } from "../../../generated/lb.types.ts";

const ENFORCEMENT = "enforceSecurityGroupInboundRulesOnPrivateLinkTraffic";

/** The call sets the groups and their enforcement at once, so each goes with the other. Only one type has both. */
export async function setSecurityGroups({
  call,
  resource,
  want,
  have,
  changed,
}: UpdateContext<LBTypes>): Promise<void> {
  const enforcement = (changed.has(ENFORCEMENT) ? want : have)[ENFORCEMENT] as "on" | "off" | undefined;
  await call("SetSecurityGroups", {
    LoadBalancerArn: resource.LoadBalancerArn,
    SecurityGroups: (changed.has("securityGroups") ? want : have).securityGroups ?? [],
    EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic: resource.Type === "network" ? enforcement : undefined,
  });
}
