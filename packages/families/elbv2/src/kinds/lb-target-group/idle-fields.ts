/** Fields that some target groups have no use for. Terraform leaves them out, where AWS would refuse them. */
import type { Sides } from "@hawser/binding";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";

type Spec = LBTargetGroupTypes["parameters"];
type Group = Pick<Spec, "targetType" | "protocol">;

export const speaksHttp = (protocol: string | undefined): boolean => protocol === "HTTP" || protocol === "HTTPS";

function idleFieldsOf({ targetType, protocol }: Group): string[] {
  if (targetType === "lambda") return ["ipAddressType", "port", "protocol", "protocolVersion", "vpcId"];
  return [...(targetType === "alb" ? ["ipAddressType"] : []), ...(speaksHttp(protocol) ? [] : ["protocolVersion"])];
}

export const withoutIdleFields = (spec: Spec): Spec =>
  Object.fromEntries(Object.entries(spec).filter(([name]) => !idleFieldsOf(spec).includes(name))) as Spec;

export const unlessIdle =
  (field: keyof Spec) =>
  (value: unknown, { have }: Sides<LBTargetGroupTypes>): unknown =>
    idleFieldsOf(have).includes(field) ? undefined : value;
