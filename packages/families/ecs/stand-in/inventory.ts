import type { Resource, Tags } from "@hawser/stand-in";
import type { EcsState } from "./state.ts";

function resource(kind: Resource["kind"], id: string, name: string, tags: Tags = {}): Resource {
  return { service: "ecs", kind, id, name, tags };
}

export function inventoryOf(ecs: EcsState): Resource[] {
  const { clusters, revisions, services, providers } = ecs.live();
  return [
    ...clusters.map(({ arn, name, tags }) => resource("Cluster", arn, name, tags)),
    ...revisions.map(({ arn, family, tags }) => resource("TaskDefinition", arn, family, tags)),
    ...services.map(({ arn, name, tags }) => resource("Service", arn, name, tags)),
    ...providers.map(({ name, tags }) => resource("CapacityProvider", name, name, tags)),
    ...clusters
      .filter(({ cluster }) => cluster.capacityProviders?.length)
      .map(({ name }) => resource("ClusterCapacityProviders", name, name)),
  ];
}
