/** Its type chooses the attributes that hold the rest of it. */
import { afterCreate, type FieldDefinitions, type ResourceContext, type UpdateContext } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";
import { attributeOf } from "../../attributes.ts";
import { onlyForHosts } from "./attributes.ts";
import { speaksHttp } from "./idle-fields.ts";

type Stickiness = NonNullable<LBTargetGroupTypes["parameters"]["stickiness"]>;

const ONE_DAY = 86_400;

/** By field, for those that count with this type. */
function keysOf(type: string | undefined, protocol: string | undefined): [keyof Stickiness, string][] {
  const keys: [keyof Stickiness, string][] = [
    ["enabled", "stickiness.enabled"],
    ["type", "stickiness.type"],
  ];
  if (speaksHttp(protocol) && type === "app_cookie") keys.push(["cookieName", "stickiness.app_cookie.cookie_name"]);
  if (speaksHttp(protocol) && type?.endsWith("_cookie"))
    keys.push(["cookieDuration", `stickiness.${type}.duration_seconds`]);
  return keys;
}

function read({ resource }: ResourceContext<LBTargetGroupTypes>): Fields | undefined {
  const textOf = (key: string): string | undefined => attributeOf(resource, "TargetGroup", key);
  const keys = keysOf(textOf("stickiness.type"), resource.Protocol);
  const { enabled, cookieDuration, ...rest } = Object.fromEntries(keys.map(([field, key]) => [field, textOf(key)]));
  if (enabled === undefined) return undefined;
  return { ...rest, enabled: enabled === "true", ...(cookieDuration && { cookieDuration: Number(cookieDuration) }) };
}

async function update({ call, resource, want }: UpdateContext<LBTargetGroupTypes>): Promise<void> {
  const wanted: Stickiness = { enabled: true, cookieDuration: ONE_DAY, ...want.stickiness };
  const Attributes = keysOf(wanted.type, resource.Protocol).map(([field, Key]) => ({
    Key,
    Value: String(wanted[field] ?? ""),
  }));
  await call("ModifyTargetGroupAttributes", { TargetGroupArn: resource.TargetGroupArn, Attributes });
}

export const stickinessFields: FieldDefinitions<LBTargetGroupTypes> = {
  stickiness: {
    create: afterCreate,
    read,
    update,
    remove: "keep",
    // The block alone turns it on, unless it came with the object: upstream copies it without `enabled: false`.
    comparedAs: (given: Stickiness, { resource, neverSent }) => ({
      ...Object.fromEntries(keysOf(given.type, resource.Protocol).map(([field]) => [field, given[field]])),
      enabled: given.enabled ?? (neverSent ? undefined : true),
    }),
    // A copy would lose `enabled: false`, and so turn it on.
    lateInit: false,
    frozen: onlyForHosts,
  },
  "stickiness.cookieDuration": { default: ONE_DAY, zero: "unset" },
  "stickiness.enabled": { default: true },
};
