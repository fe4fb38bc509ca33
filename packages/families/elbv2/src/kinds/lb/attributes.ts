/** A load balancer's attributes, most of which only some types have. */
import type { FieldDefinition, FieldDefinitions, Sides } from "@hawser/binding";
import type { LBTypes } from "../../../generated/lb.types.ts";
import { attributeCalls, entry } from "../../attributes.ts";

type Type = "application" | "network" | "gateway";
type Logs = NonNullable<LBTypes["parameters"]["accessLogs"]>;

export const PROTECTION = "deletion_protection.enabled";

/** Manifests set these whatever the type, and AWS would refuse the whole call. */
export const onlyFor =
  (...types: Type[]) =>
  ({ resource: { Type = "application" } }: Sides<LBTypes>): string | undefined =>
    types.includes(Type) ? undefined : `it is only for ${types.join(" and ")} load balancers`;

const attribute = (key: string, fallback: unknown, ...types: Type[]): FieldDefinition<LBTypes> => ({
  ...attributeCalls("LoadBalancer"),
  ...entry(key),
  default: fallback,
  frozen: onlyFor(...types),
});

function onlyMoreAddresses(sides: Sides<LBTypes>): string | undefined {
  const [want, have] = [sides.spec, sides.have].map((side) => side.secondaryIpsAutoAssignedPerSubnet ?? 0);
  return onlyFor("network")(sides) ?? (Number(want) < Number(have) ? "AWS cannot lower it" : undefined);
}

/** AWS keeps the last bucket of logs that are off. */
const effectOf = (logs: Logs): Logs => (logs.enabled === true ? logs : { enabled: false });

const logs = (field: string, key: string, ...types: Type[]): FieldDefinitions<LBTypes> => ({
  [field]: {
    ...attributeCalls("LoadBalancer", "."),
    encode: effectOf,
    comparedAs: effectOf,
    remove: { clearTo: { enabled: false } },
    frozen: onlyFor(...types),
    lateInit: false,
  },
  [`${field}.bucket`]: entry(`${key}.s3.bucket`),
  [`${field}.enabled`]: entry(`${key}.s3.enabled`),
  [`${field}.prefix`]: { ...entry(`${key}.s3.prefix`), default: "" },
});

export const attributeFields: FieldDefinitions<LBTypes> = {
  ...logs("accessLogs", "access_logs", "application", "network"),
  ...logs("connectionLogs", "connection_logs", "application"),
  ...logs("healthCheckLogs", "health_check_logs", "application"),
  clientKeepAlive: attribute("client_keep_alive.seconds", 3600, "application"),
  desyncMitigationMode: attribute("routing.http.desync_mitigation_mode", "defensive", "application"),
  dnsRecordClientRoutingPolicy: attribute("dns_record.client_routing_policy", "any_availability_zone", "network"),
  dropInvalidHeaderFields: attribute("routing.http.drop_invalid_header_fields.enabled", false, "application"),
  enableCrossZoneLoadBalancing: attribute("load_balancing.cross_zone.enabled", false, "network", "gateway"),
  enableDeletionProtection: {
    ...attributeCalls("LoadBalancer"),
    ...entry(PROTECTION),
    default: false,
    neededForReady: true,
  },
  enableHttp2: attribute("routing.http2.enabled", true, "application"),
  enableTlsVersionAndCipherSuiteHeaders: attribute(
    "routing.http.x_amzn_tls_version_and_cipher_suite.enabled",
    false,
    "application",
  ),
  enableWafFailOpen: attribute("waf.fail_open.enabled", false, "application"),
  enableXffClientPort: attribute("routing.http.xff_client_port.enabled", false, "application"),
  enableZonalShift: attribute("zonal_shift.config.enabled", false, "application", "network"),
  idleTimeout: attribute("idle_timeout.timeout_seconds", 60, "application"),
  preserveHostHeader: attribute("routing.http.preserve_host_header.enabled", false, "application"),
  secondaryIpsAutoAssignedPerSubnet: {
    ...attribute("secondary_ips.auto_assigned.per_subnet", undefined),
    frozen: onlyMoreAddresses,
  },
  xffHeaderProcessingMode: attribute("routing.http.xff_header_processing.mode", "append", "application"),
};
