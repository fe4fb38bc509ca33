import type { CreateServiceRequest, RegisterTaskDefinitionRequest, UpdateServiceRequest } from "@aws-sdk/client-ecs";
import { newAccount } from "./stand-in.ts";

/** A new account with the cluster `apps` and the revision `web:1`, and short ways to work on the service `web`. */
export async function webService() {
  const world = newAccount();
  const { ecs } = world;
  const cluster = "apps";
  const register = async (image: string, members: Partial<RegisterTaskDefinitionRequest> = {}) => {
    const containerDefinitions = [{ name: "web", image, memory: 64 }];
    return (await ecs.registerTaskDefinition({ family: "web", containerDefinitions, ...members })).taskDefinition!;
  };
  await ecs.createCluster({ clusterName: cluster });
  await register("good");
  return {
    ...world,
    register,
    create: (members: Partial<CreateServiceRequest> = {}) =>
      ecs.createService({ cluster, serviceName: "web", taskDefinition: "web", desiredCount: 2, ...members }),
    update: async (members: Partial<UpdateServiceRequest>) =>
      (await ecs.updateService({ cluster, service: "web", ...members })).service!,
    read: async () => (await ecs.describeServices({ cluster, services: ["web"] })).services![0]!,
  };
}
