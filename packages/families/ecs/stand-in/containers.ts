import type { ContainerDefinition, NetworkMode, PortMapping } from "@aws-sdk/client-ecs";
import { clientError } from "./state.ts";

function sharesPorts(networkMode: NetworkMode | undefined): boolean {
  return networkMode === "awsvpc" || networkMode === "host";
}

export function checkContainers(containers: ContainerDefinition[], networkMode: NetworkMode | undefined): void {
  if (containers.every(({ essential }) => essential === false))
    throw clientError("A task needs an essential container.");
  if (new Set(containers.map(({ name }) => name)).size < containers.length) {
    throw clientError("Two containers have the same name.");
  }
  const mappings = containers.flatMap(({ portMappings = [] }) => portMappings);
  if (
    sharesPorts(networkMode) &&
    mappings.some(({ hostPort, containerPort }) => hostPort && hostPort !== containerPort)
  ) {
    throw clientError("In this network mode, host ports must equal container ports.");
  }
}

function mappingWithDefaults(mapping: PortMapping, networkMode: NetworkMode | undefined): PortMapping {
  if (mapping.containerPortRange !== undefined) return { protocol: "tcp", ...mapping };
  return {
    protocol: "tcp",
    ...mapping,
    hostPort: sharesPorts(networkMode) ? mapping.containerPort : (mapping.hostPort ?? 0),
  };
}

/** Adds the defaults that moto leaves out. */
export function containerWithDefaults(
  container: ContainerDefinition,
  networkMode: NetworkMode | undefined,
): ContainerDefinition {
  return {
    systemControls: [],
    ...container,
    user: container.user ?? (container.firelensConfiguration && "0"),
    portMappings: container.portMappings?.map((mapping) => mappingWithDefaults(mapping, networkMode)),
    // AWS does not keep the order of variables, so neither do we.
    environment: container.environment?.toSorted((a, b) => (a.name ?? "").localeCompare(b.name ?? "")),
    healthCheck: container.healthCheck && { interval: 30, retries: 3, timeout: 5, ...container.healthCheck },
  };
}
