import { isIPv6, SocketAddress } from "node:net";
import type { HealthCheckConfig, ResettableElementName } from "@aws-sdk/client-route-53";
import { createOnly, exact, type FieldDefinition, type Hooks, type Sides, type UpdateHook } from "@hawser/binding";
import { asList, asText } from "@hawser/runtime";
import type { HealthCheckTypes as Types } from "../../../generated/health-check.types.ts";
import { putReferenceName } from "../../references.ts";

/** The create and the read have it in a struct, and the update by itself. */
export const setting = (member: string): FieldDefinition<Types> => ({
  sdk: `HealthCheckConfig.${member}`,
  update: member,
});

export const fixed = (member: string): FieldDefinition<Types> => ({ ...setting(member), update: createOnly });

export const reset =
  (element: ResettableElementName): UpdateHook<Types> =>
  ({ request }) =>
    (request.ResetElements = [...asList(request.ResetElements), element]);

/** A check keeps a copy of its alarm's settings, which an update that names the alarm renews. */
export const syncAlarm: UpdateHook<Types> = ({ request, resource }) =>
  (request.AlarmIdentifier ??= resource.HealthCheckConfig?.AlarmIdentifier);

const shortest = (address = ""): string =>
  isIPv6(address) ? new SocketAddress({ address, family: "ipv6" }).address : address;

export const sameAddress = exact((want: unknown, have: unknown) => shortest(asText(want)) === shortest(asText(have)));

export const addressStays = ({ have }: Sides<Types>): string | undefined =>
  have.ipAddress === undefined ? "AWS cannot add an address to a check that was made without one" : undefined;

/** Terraform leaves these out for any other type, so manifests may have them there. */
const ONLY_FOR = {
  CALCULATED: ["HealthThreshold", "ChildHealthChecks"],
  CLOUDWATCH_METRIC: ["AlarmIdentifier", "InsufficientDataHealthStatus"],
  RECOVERY_CONTROL: ["RoutingControlArn"],
} as const;

export const createForType: NonNullable<Hooks<Types>["create"]> = ({ request, spec }, standard) => {
  const config = request.HealthCheckConfig as HealthCheckConfig;
  for (const [type, members] of Object.entries(ONLY_FOR)) {
    if (config.Type !== type) for (const member of members) config[member] = undefined;
  }
  if (config.Type === "CALCULATED" || config.Type === "CLOUDWATCH_METRIC") config.MeasureLatency = undefined;
  putReferenceName(request, spec.referenceName);
  return standard();
};
