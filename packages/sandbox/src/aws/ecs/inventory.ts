import type { Resource } from "../service.ts";
import type { Tags } from "../tags.ts";
import type { EcsState } from "./state.ts";

export function inventoryOf(ecs: EcsState): Resource[] {
  const { clusters, revisions, services, providers } = ecs.live();
  const resources = (kind: Resource["kind"], records: { name: string; arn: string; tags: Tags }[]): Resource[] =>
    records.map(({ name, arn, tags }) => ({ service: "ecs", kind, id: name, name, arn, tags }));
  const associations = clusters.filter(({ cluster }) => cluster.capacityProviders?.length);
  return [
    ...resources("Cluster", clusters),
    ...resources(
      "TaskDefinition",
      revisions.map(({ family, arn, tags }) => ({ name: family, arn, tags })),
    ),
    ...resources("Service", services),
    ...resources("CapacityProvider", providers),
    ...resources(
      "ClusterCapacityProviders",
      associations.map(({ name, arn }) => ({ name, arn, tags: {} })),
    ),
  ];
}
