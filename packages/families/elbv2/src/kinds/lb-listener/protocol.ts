/** A listener's protocol, which decides what else it can have. */
import type { Sides } from "@hawser/binding";
import type { LBListenerTypes } from "../../../generated/lb-listener.types.ts";

type Spec = LBListenerTypes["parameters"];
export type Limit = (sides: Sides<LBListenerTypes>) => string | undefined;

/** Terraform chooses one for an application load balancer, where AWS would ask for it. */
export function withProtocol(spec: Spec): Spec {
  if (spec.protocol !== undefined || !spec.loadBalancerArn?.includes(":loadbalancer/app/")) return spec;
  return { ...spec, protocol: spec.certificateArn === undefined ? "HTTP" : "HTTPS" };
}

/** Goes by the protocol that the listener is about to have. A gateway's reports none. */
export const onlyOver =
  (...protocols: string[]): Limit =>
  ({ spec, resource }) =>
    protocols.includes(spec.protocol?.toUpperCase() ?? resource.Protocol ?? "GENEVE")
      ? undefined
      : `it is only for the protocol ${protocols.join(" or ")}`;
