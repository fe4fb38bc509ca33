import type { ResourceContext, Sides } from "@hawser/binding";
import type { DeploymentTypes } from "../../../generated/deployment.types.ts";
import { itemsOf } from "../../pages.ts";

export function whyFailed({ resource }: Sides<DeploymentTypes>): string[] {
  const { DeploymentStatus: status, DeploymentStatusMessage: message } = resource;
  return status === "FAILED" ? [`the deployment failed: ${message ?? "no reason given"}`] : [];
}

export async function servedBy({
  call,
  place,
  resource,
}: ResourceContext<DeploymentTypes>): Promise<string | undefined> {
  for await (const stage of itemsOf((NextToken) => call("GetStages", { ApiId: place.apiId, NextToken }))) {
    if (stage.DeploymentId === resource.DeploymentId) return `stage "${stage.StageName ?? ""}"`;
  }
  return undefined;
}
