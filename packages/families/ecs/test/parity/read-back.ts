import { ECS } from "@aws-sdk/client-ecs";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const ecs = new ECS(config);
  const include: ["TAGS"] = ["TAGS"];
  for (const cluster of (await ecs.listClusters({})).clusterArns ?? []) {
    const described = await ecs.describeClusters({
      clusters: [cluster],
      include: ["TAGS", "SETTINGS", "CONFIGURATIONS"],
    });
    add("Cluster", described.clusters![0]!);
    for (const service of (await ecs.listServices({ cluster })).serviceArns ?? []) {
      add("Service", (await ecs.describeServices({ cluster, services: [service], include })).services![0]!);
    }
  }
  for (const arn of (await ecs.listTaskDefinitions({})).taskDefinitionArns ?? []) {
    const { taskDefinition, tags } = await ecs.describeTaskDefinition({ taskDefinition: arn, include });
    add("TaskDefinition", { ...taskDefinition, tags });
  }
  const { capacityProviders = [] } = await ecs.describeCapacityProviders({ include });
  for (const provider of capacityProviders)
    if (!provider.name!.startsWith("FARGATE")) add("CapacityProvider", provider);
  for (const setting of (await ecs.listAccountSettings({ effectiveSettings: false })).settings ?? []) {
    add("Setting", setting);
  }
};

export default readBack;
