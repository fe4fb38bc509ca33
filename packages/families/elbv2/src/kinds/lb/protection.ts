import type { ResourceContext } from "@hawser/binding";
import { type Fields, Refusal } from "@hawser/runtime";
import type { LBTypes } from "../../../generated/lb.types.ts";
import { attributeOf } from "../../attributes.ts";
import { PROTECTION } from "./attributes.ts";

/** An object that is being deleted gets no update, so the edit that allows its delete is made here. */
export async function liftProtection({ call, resource, forProvider }: ResourceContext<LBTypes>): Promise<Fields> {
  if (attributeOf(resource, "LoadBalancer", PROTECTION) !== "true") return {};
  if (forProvider.enableDeletionProtection !== false)
    throw new Refusal("the load balancer has deletion protection; set enableDeletionProtection to false to delete it");
  await call("ModifyLoadBalancerAttributes", {
    LoadBalancerArn: resource.LoadBalancerArn,
    Attributes: [{ Key: PROTECTION, Value: "false" }],
  });
  return {};
}
