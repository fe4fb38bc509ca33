/** One block in the spec, and nine members beside the others in the SDK. */
import { anyCase, type FieldDefinitions, type ResourceContext, type Sides } from "@hawser/binding";
import { asFields, type Fields, pickBy } from "@hawser/runtime";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";

type HealthCheck = NonNullable<LBTargetGroupTypes["parameters"]["healthCheck"]>;

/** Terraform's, once there is a block. AWS's thresholds differ. */
const DEFAULTS = {
  enabled: true,
  healthyThreshold: 3,
  interval: 30,
  port: "traffic-port",
  protocol: "HTTP",
  unhealthyThreshold: 3,
};

/** A check that only connects has no request to describe. */
function asSent({ path, matcher, ...check }: HealthCheck): HealthCheck {
  const protocol = check.protocol?.toUpperCase();
  return pickBy({ ...check, protocol, ...(protocol !== "TCP" && { path, matcher }) }, (value) => value !== undefined);
}

/** An adoption changes nothing that the spec leaves open. From the first edit on, the defaults count too. */
function asCompared(given: HealthCheck, { resource, neverSent }: Sides<LBTargetGroupTypes>): HealthCheck {
  const check = asSent(neverSent ? given : { ...DEFAULTS, ...given });
  const { port, protocol, ...rest } = check;
  return resource.TargetType === "lambda" ? rest : check;
}

/** What depends on the group: a function has no port or protocol, and gRPC has codes of its own. */
export function fitHealthCheck(request: Fields, group: { TargetType?: unknown; ProtocolVersion?: unknown }): void {
  if (group.TargetType === "lambda") {
    delete request.HealthCheckPort;
    delete request.HealthCheckProtocol;
  }
  if (group.ProtocolVersion === "GRPC" && request.Matcher)
    request.Matcher = { GrpcCode: asFields(request.Matcher).HttpCode };
}

const readHealthCheck = ({ resource }: ResourceContext<LBTargetGroupTypes>): Fields => ({
  enabled: resource.HealthCheckEnabled,
  healthyThreshold: resource.HealthyThresholdCount,
  interval: resource.HealthCheckIntervalSeconds,
  matcher: resource.Matcher?.GrpcCode ?? resource.Matcher?.HttpCode,
  path: resource.HealthCheckPath,
  port: resource.HealthCheckPort,
  protocol: resource.HealthCheckProtocol,
  timeout: resource.HealthCheckTimeoutSeconds,
  unhealthyThreshold: resource.UnhealthyThresholdCount,
});

export const healthCheckFields: FieldDefinitions<LBTargetGroupTypes> = {
  healthCheck: { sdk: ".", read: readHealthCheck, encode: asSent, comparedAs: asCompared, remove: "keep" },
  "healthCheck.enabled": { sdk: "HealthCheckEnabled", default: DEFAULTS.enabled },
  "healthCheck.healthyThreshold": { sdk: "HealthyThresholdCount", default: DEFAULTS.healthyThreshold },
  "healthCheck.interval": { sdk: "HealthCheckIntervalSeconds", default: DEFAULTS.interval },
  "healthCheck.matcher": { sdk: "Matcher.HttpCode" },
  "healthCheck.path": { sdk: "HealthCheckPath" },
  "healthCheck.port": { sdk: "HealthCheckPort", default: DEFAULTS.port },
  "healthCheck.protocol": { sdk: "HealthCheckProtocol", default: DEFAULTS.protocol, same: anyCase },
  "healthCheck.timeout": { sdk: "HealthCheckTimeoutSeconds", zero: "unset" },
  "healthCheck.unhealthyThreshold": { sdk: "UnhealthyThresholdCount", default: DEFAULTS.unhealthyThreshold },
};
