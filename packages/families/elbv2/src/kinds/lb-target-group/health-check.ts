/** One block in the spec, and nine members beside the others in the SDK. */
import { anyCase, type FieldDefinitions, type ResourceContext, type Sides } from "@hawser/binding";
import { asFields, type Fields, pickBy } from "@hawser/runtime";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";

type HealthCheck = NonNullable<LBTargetGroupTypes["parameters"]["healthCheck"]>;

/** A check that only connects has no request to describe. */
function asSent({ path, matcher, ...check }: HealthCheck): HealthCheck {
  const protocol = check.protocol?.toUpperCase();
  return pickBy({ ...check, protocol, ...(protocol !== "TCP" && { path, matcher }) }, (value) => value !== undefined);
}

function asCompared(check: HealthCheck, { resource }: Sides<LBTargetGroupTypes>): HealthCheck {
  const { port, protocol, ...rest } = asSent(check);
  return resource.TargetType === "lambda" ? rest : asSent(check);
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
  "healthCheck.enabled": { sdk: "HealthCheckEnabled", default: true },
  "healthCheck.healthyThreshold": { sdk: "HealthyThresholdCount", default: 3 },
  "healthCheck.interval": { sdk: "HealthCheckIntervalSeconds", default: 30 },
  "healthCheck.matcher": { sdk: "Matcher.HttpCode" },
  "healthCheck.path": { sdk: "HealthCheckPath" },
  "healthCheck.port": { sdk: "HealthCheckPort", default: "traffic-port" },
  "healthCheck.protocol": { sdk: "HealthCheckProtocol", default: "HTTP", same: anyCase },
  "healthCheck.timeout": { sdk: "HealthCheckTimeoutSeconds", zero: "unset" },
  "healthCheck.unhealthyThreshold": { sdk: "UnhealthyThresholdCount", default: 3 },
};
