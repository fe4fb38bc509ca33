/** Which attributes each resource has, and their defaults, from the SDK's descriptions. Any other key is refused. */
import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { type Attributes, type ElbMends, invalid, misconfigured } from "./state.ts";

type Pair = sdk.LoadBalancerAttribute;

const logs = (name: string): Attributes => ({
  [`${name}.s3.enabled`]: "false",
  [`${name}.s3.bucket`]: "",
  [`${name}.s3.prefix`]: "",
});

export function loadBalancerAttributes(type: sdk.LoadBalancerTypeEnum): Attributes {
  const common = { "deletion_protection.enabled": "false", "load_balancing.cross_zone.enabled": "false" };
  if (type === "gateway") return common;
  const shared = { ...common, ...logs("access_logs"), "zonal_shift.config.enabled": "false" };
  if (type === "network") {
    return {
      ...shared,
      "dns_record.client_routing_policy": "any_availability_zone",
      "secondary_ips.auto_assigned.per_subnet": "0",
    };
  }
  return {
    ...shared,
    ...logs("connection_logs"),
    ...logs("health_check_logs"),
    "load_balancing.cross_zone.enabled": "true",
    "idle_timeout.timeout_seconds": "60",
    "client_keep_alive.seconds": "3600",
    "routing.http.desync_mitigation_mode": "defensive",
    "routing.http.drop_invalid_header_fields.enabled": "false",
    "routing.http.preserve_host_header.enabled": "false",
    "routing.http.x_amzn_tls_version_and_cipher_suite.enabled": "false",
    "routing.http.xff_client_port.enabled": "false",
    "routing.http.xff_header_processing.mode": "append",
    "routing.http2.enabled": "true",
    "waf.fail_open.enabled": "false",
  };
}

export function targetGroupAttributes({ TargetType, Protocol = "HTTP" }: sdk.TargetGroup): Attributes {
  if (TargetType === "lambda") return { "lambda.multi_value_headers.enabled": "false" };
  const common = { "deregistration_delay.timeout_seconds": "300", "stickiness.enabled": "false" };
  if (Protocol === "GENEVE") {
    return {
      ...common,
      "stickiness.type": "source_ip_dest_ip_proto",
      "target_failover.on_deregistration": "no_rebalance",
      "target_failover.on_unhealthy": "no_rebalance",
    };
  }
  const shared = {
    ...common,
    "load_balancing.cross_zone.enabled": "use_load_balancer_configuration",
    "target_group_health.dns_failover.minimum_healthy_targets.count": "1",
    "target_group_health.dns_failover.minimum_healthy_targets.percentage": "off",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.count": "1",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage": "off",
  };
  if (Protocol.startsWith("HTTP")) {
    return {
      ...shared,
      "load_balancing.algorithm.type": "round_robin",
      "load_balancing.algorithm.anomaly_mitigation": "off",
      "slow_start.duration_seconds": "0",
      "stickiness.type": "lb_cookie",
      "stickiness.app_cookie.cookie_name": "",
      "stickiness.app_cookie.duration_seconds": "86400",
      "stickiness.lb_cookie.duration_seconds": "86400",
    };
  }
  const hasUdp = Protocol.includes("UDP");
  return {
    ...shared,
    "stickiness.type": "source_ip",
    "deregistration_delay.connection_termination.enabled": String(hasUdp),
    "preserve_client_ip.enabled": String(hasUdp || TargetType !== "ip"),
    "proxy_protocol_v2.enabled": "false",
    "target_health_state.unhealthy.connection_termination.enabled": String(!hasUdp),
    "target_health_state.unhealthy.draining_interval_seconds": "0",
  };
}

const RESPONSE_HEADERS = [
  ...["allow_credentials", "allow_headers", "allow_methods", "allow_origin", "expose_headers", "max_age"].map(
    (name) => `access_control_${name}`,
  ),
  ...["content_security_policy", "strict_transport_security", "x_content_type_options", "x_frame_options"],
];

const REQUEST_HEADERS = [
  ...["", "_issuer", "_leaf", "_serial_number", "_subject", "_validity"].map((part) => `mtls_clientcert${part}`),
  ...["tls_cipher_suite", "tls_version"],
];

export function listenerAttributes({ Protocol = "GENEVE" }: sdk.Listener): Attributes {
  if (["TCP", "TCP_UDP", "GENEVE"].includes(Protocol)) return { "tcp.idle_timeout.seconds": "350" };
  if (!Protocol.startsWith("HTTP")) return {};
  const keys = [
    ...RESPONSE_HEADERS.map((name) => `routing.http.response.${name}.header_value`),
    ...(Protocol === "HTTPS" ? REQUEST_HEADERS.map((name) => `routing.http.request.x_amzn_${name}.header_name`) : []),
  ];
  return { "routing.http.response.server.enabled": "true", ...Object.fromEntries(keys.map((key) => [key, ""])) };
}

const listed = (attributes: Attributes): { Attributes: Pair[] } => ({
  Attributes: Object.entries(attributes).map(([Key, Value]) => ({ Key, Value })),
});

/** All of the changes are made, or none. `check` sees the result. */
function modify(
  owner: { attributes: Attributes },
  changes: Pair[] = [],
  check?: (next: Attributes) => void,
): { Attributes: Pair[] } {
  const next = { ...owner.attributes };
  for (const { Key = "", Value = "" } of changes) {
    if (!(Key in next)) throw misconfigured(`The attribute key '${Key}' is not supported here.`);
    const form = /(?<!cross_zone)\.enabled$/.test(Key) ? /^(true|false)$/ : Key.endsWith("seconds") ? /^\d+$/ : /^/;
    if (!form.test(Value)) throw invalid(`'${Value}' is not a value of '${Key}'.`);
    next[Key] = Value;
  }
  check?.(next);
  return listed((owner.attributes = next));
}

function checkTargetGroup(next: Attributes): void {
  if (next["target_failover.on_deregistration"] !== next["target_failover.on_unhealthy"])
    throw misconfigured("The two failover attributes must be the same.");
  const isWeighted = next["load_balancing.algorithm.type"] === "weighted_random";
  if (next["load_balancing.algorithm.anomaly_mitigation"] === "on" && !isWeighted)
    throw misconfigured("Anomaly mitigation needs the algorithm weighted_random.");
  const terminates = next["target_health_state.unhealthy.connection_termination.enabled"] === "true";
  if (terminates && next["target_health_state.unhealthy.draining_interval_seconds"] !== "0")
    throw misconfigured("A draining interval needs connection termination to be off.");
}

export const attributeMends: ElbMends = {
  DescribeLoadBalancerAttributes: ({ LoadBalancerArn }, { state }) =>
    listed(state.loadBalancers.need(LoadBalancerArn).attributes),
  ModifyLoadBalancerAttributes({ LoadBalancerArn, Attributes }, { state }) {
    const balancer = state.loadBalancers.need(LoadBalancerArn);
    return modify(balancer, Attributes, (next) => {
      if (balancer.shown.Type === "application" && next["load_balancing.cross_zone.enabled"] !== "true")
        throw misconfigured("An application load balancer always balances across zones.");
      const secondary = "secondary_ips.auto_assigned.per_subnet";
      if (Number(next[secondary]) < Number(balancer.attributes[secondary]))
        throw misconfigured("The number of secondary addresses cannot be lowered.");
      for (const name of ["access_logs", "connection_logs", "health_check_logs"]) {
        if (next[`${name}.s3.enabled`] === "true" && !next[`${name}.s3.bucket`])
          throw invalid(`${name} needs a bucket.`);
      }
    });
  },
  DescribeTargetGroupAttributes: ({ TargetGroupArn }, { state }) =>
    listed(state.targetGroups.need(TargetGroupArn).attributes),
  ModifyTargetGroupAttributes: ({ TargetGroupArn, Attributes }, { state }) =>
    modify(state.targetGroups.need(TargetGroupArn), Attributes, checkTargetGroup),
  DescribeListenerAttributes({ ListenerArn }, { state }) {
    const { shown, attributes } = state.listeners.need(ListenerArn);
    if (shown.Protocol === "TLS") throw invalid("A TLS listener has no attributes.");
    return listed(attributes);
  },
  ModifyListenerAttributes: ({ ListenerArn, Attributes }, { state }) =>
    modify(state.listeners.need(ListenerArn), Attributes),
};
