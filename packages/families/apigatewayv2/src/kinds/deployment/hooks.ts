import type { ResourceContext, Sides } from "@hawser/binding";
import type { DeploymentTypes } from "../../../generated/deployment.types.ts";

export function whyFailed({ resource }: Sides<DeploymentTypes>): string[] {
  const { DeploymentStatus: status, DeploymentStatusMessage: message } = resource;
  return status === "FAILED" ? [`the deployment failed: ${message ?? "no reason given"}`] : [];
}

export async function servedBy(context: ResourceContext<DeploymentTypes>): Promise<string | undefined> {
  const stages = await context.list("GetStages", "Items", { ApiId: context.place.apiId });
  const stage = stages.find(({ DeploymentId }) => DeploymentId === context.resource.DeploymentId);
  return stage && `stage "${stage.StageName ?? ""}"`;
}
