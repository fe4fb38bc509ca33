/** moto has no alarms or routing controls, and its update ignores every false and zero. */
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { HealthCheckConfig } from "@aws-sdk/client-route-53";
import { Replay } from "@hawser/stand-in";
import { invalid, type Route53Inventory, type Route53Mends, WHOLE } from "./state.ts";

const probesEndpoint = ({ Type }: HealthCheckConfig): boolean => /^(HTTP|TCP)/.test(Type ?? "");

function withDefaults(config: HealthCheckConfig): HealthCheckConfig {
  const isSecure = config.Type?.startsWith("HTTPS") === true;
  const ofProbe = {
    Port: isSecure ? 443 : 80,
    RequestInterval: 30,
    FailureThreshold: 3,
    MeasureLatency: false,
    EnableSNI: isSecure,
  };
  return { Inverted: false, Disabled: false, ...(probesEndpoint(config) && ofProbe), ...config };
}

function checked(config: HealthCheckConfig): HealthCheckConfig {
  const { Type = "", IPAddress, FullyQualifiedDomainName, SearchString, FailureThreshold = 1, Regions } = config;
  if (probesEndpoint(config) && !IPAddress && !FullyQualifiedDomainName)
    throw invalid("The check needs an address or a name.");
  if (Type.endsWith("STR_MATCH") !== Boolean(SearchString))
    throw invalid("A search string goes with a type that matches one.");
  if ((Type === "CLOUDWATCH_METRIC") !== Boolean(config.AlarmIdentifier?.Name))
    throw invalid("An alarm goes with its type.");
  if (FailureThreshold < 1 || FailureThreshold > 10) throw invalid("The failure threshold must be from 1 to 10.");
  if (config.Port === 0) throw invalid("The port must be at least 1.");
  if (Regions && Regions.length < 3) throw invalid("A check needs at least three regions.");
  return config;
}

export const healthCheckInventory: Route53Inventory = {
  HealthCheck: {
    notFound: "NoSuchHealthCheck",
    list: ({ state }) => [...state.healthChecks.keys()].map((id) => ({ id, tags: state.tags.get(id) })),
  },
};

export const healthCheckMends: Route53Mends = {
  CreateHealthCheck({ CallerReference = "", HealthCheckConfig: given }, { state }) {
    if (CallerReference.length > 64) throw invalid("The caller reference has more than 64 characters.");
    const config = checked(withDefaults(given as HealthCheckConfig));
    const earlier = [...state.healthChecks.values()].find((each) => each.CallerReference === CallerReference);
    if (earlier && isDeepStrictEqual(earlier.HealthCheckConfig, config))
      return new Replay({ HealthCheck: earlier, Location: earlier.Id });
    state.spend("HealthCheckAlreadyExists", CallerReference);
    const HealthCheck = { Id: randomUUID(), CallerReference, HealthCheckConfig: config, HealthCheckVersion: 1 };
    state.healthChecks.set(HealthCheck.Id, HealthCheck);
    return { HealthCheck, Location: HealthCheck.Id };
  },
  GetHealthCheck: ({ HealthCheckId }, { state }) => ({ HealthCheck: state.healthChecks.need(HealthCheckId) }),
  ListHealthChecks: (_input, { state }) => ({
    ...WHOLE,
    Marker: undefined,
    HealthChecks: [...state.healthChecks.values()],
  }),
  UpdateHealthCheck({ HealthCheckId, HealthCheckVersion, ResetElements = [], ...changes }, { state }) {
    const HealthCheck = state.healthChecks.need(HealthCheckId);
    const old = HealthCheck.HealthCheckConfig as HealthCheckConfig;
    if (changes.IPAddress !== undefined && !changes.IPAddress !== !old.IPAddress)
      throw invalid("An address cannot be added or removed.");
    const config = { ...old, ...changes };
    for (const element of ResetElements) config[element] = undefined;
    HealthCheck.HealthCheckConfig = checked(config);
    HealthCheck.HealthCheckVersion = (HealthCheck.HealthCheckVersion ?? 0) + 1;
    return { HealthCheck };
  },
  DeleteHealthCheck({ HealthCheckId = "" }, { state: { healthChecks } }) {
    healthChecks.need(HealthCheckId);
    if ([...healthChecks.values()].some((each) => each.HealthCheckConfig?.ChildHealthChecks?.includes(HealthCheckId)))
      throw invalid(`Health check ${HealthCheckId} is still referenced from parent health checks.`);
    healthChecks.delete(HealthCheckId);
    return {};
  },
};
