/** A target group's attributes, which depend on its targets and its protocol. */
import type { FieldDefinition, FieldDefinitions, Sides } from "@hawser/binding";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";
import { attributeCalls, entry } from "../../attributes.ts";

type Field = FieldDefinition<LBTargetGroupTypes>;
type Limit = (sides: Sides<LBTargetGroupTypes>) => string | undefined;
type HealthState = NonNullable<LBTargetGroupTypes["parameters"]["targetHealthState"]>[number];

export const onlyForHosts: Limit = ({ resource: { TargetType } }) =>
  TargetType === "lambda" || TargetType === "alb" ? "it is only for targets of type instance or ip" : undefined;

const onlyForFunctions: Limit = ({ resource }) =>
  resource.TargetType === "lambda" ? undefined : "it is only for targets of type lambda";

const onlyOver =
  (protocols: RegExp): Limit =>
  (sides) => {
    const { Protocol = "" } = sides.resource;
    return onlyForHosts(sides) ?? (protocols.test(Protocol) ? undefined : `it is not for the protocol ${Protocol}`);
  };

const attribute = (key: string, fallback?: unknown, frozen = onlyForHosts): Field => ({
  ...attributeCalls("TargetGroup"),
  ...entry(key),
  default: fallback,
  frozen,
});

const block = (frozen: Limit): Field => ({
  ...attributeCalls("TargetGroup", "."),
  remove: "keep",
  lateInit: false,
  frozen,
});

/** A group without these attributes has no such block. Upstream leaves an empty one in its spec. */
const withoutEmpty = (blocks: object[]): object[] | undefined =>
  blocks.some((each) => Object.keys(each).length > 0) ? blocks : undefined;

const listed = (frozen: Limit): Field => ({ ...block(frozen), decode: withoutEmpty, comparedAs: withoutEmpty });

/** AWS takes the interval only where connections are left open. */
const withoutIdleInterval = (states: HealthState[]): HealthState[] =>
  states.map(({ unhealthyDrainingInterval, ...state }) =>
    state.enableUnhealthyConnectionTermination === true || unhealthyDrainingInterval === undefined
      ? state
      : { ...state, unhealthyDrainingInterval },
  );

const minimum = (use: string, unit: string, fallback: unknown): Field => ({
  ...entry(`target_group_health.${use}.minimum_healthy_targets.${unit}`),
  default: fallback,
});

/** Terraform takes a digit for this flag, which it keeps as text. */
const asFlag = (text: string): string => ({ "0": "false", "1": "true" })[text] ?? text;

export const attributeFields: FieldDefinitions<LBTargetGroupTypes> = {
  connectionTermination: attribute("deregistration_delay.connection_termination.enabled"),
  deregistrationDelay: attribute("deregistration_delay.timeout_seconds", "300"),
  lambdaMultiValueHeadersEnabled: attribute("lambda.multi_value_headers.enabled", false, onlyForFunctions),
  loadBalancingAlgorithmType: { ...attribute("load_balancing.algorithm.type"), together: "algorithm" },
  loadBalancingAnomalyMitigation: {
    ...attribute("load_balancing.algorithm.anomaly_mitigation"),
    together: "algorithm",
  },
  loadBalancingCrossZoneEnabled: attribute("load_balancing.cross_zone.enabled"),
  preserveClientIp: { ...attribute("preserve_client_ip.enabled"), encode: asFlag, comparedAs: asFlag },
  proxyProtocolV2: attribute("proxy_protocol_v2.enabled", false),
  slowStart: attribute("slow_start.duration_seconds", 0),

  targetFailover: listed(onlyOver(/^GENEVE$/)),
  "targetFailover.onDeregistration": entry("target_failover.on_deregistration"),
  "targetFailover.onUnhealthy": entry("target_failover.on_unhealthy"),

  targetHealthState: {
    ...listed(onlyOver(/^(TCP|TLS)$/)),
    encode: withoutIdleInterval,
    comparedAs: (states: HealthState[]) => withoutEmpty(withoutIdleInterval(states)),
  },
  "targetHealthState.enableUnhealthyConnectionTermination": entry(
    "target_health_state.unhealthy.connection_termination.enabled",
  ),
  "targetHealthState.unhealthyDrainingInterval": {
    ...entry("target_health_state.unhealthy.draining_interval_seconds"),
    default: 0,
  },

  targetGroupHealth: block(onlyOver(/^(?!GENEVE$)/)),
  "targetGroupHealth.dnsFailover": { sdk: "." },
  "targetGroupHealth.dnsFailover.minimumHealthyTargetsCount": minimum("dns_failover", "count", "off"),
  "targetGroupHealth.dnsFailover.minimumHealthyTargetsPercentage": minimum("dns_failover", "percentage", "off"),
  "targetGroupHealth.unhealthyStateRouting": { sdk: "." },
  "targetGroupHealth.unhealthyStateRouting.minimumHealthyTargetsCount": minimum("unhealthy_state_routing", "count", 1),
  "targetGroupHealth.unhealthyStateRouting.minimumHealthyTargetsPercentage": minimum(
    "unhealthy_state_routing",
    "percentage",
    "off",
  ),
};
