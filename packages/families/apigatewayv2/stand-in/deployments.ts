// moto has no deployments.
import type { Deployment } from "@aws-sdk/client-apigatewayv2";
import type { Mend } from "@hawser/stand-in";
import { type Kind, newId } from "./kind.ts";
import type { StageMembers } from "./stages.ts";
import { badRequest, checkDescription, find, type GatewayState, isSettling, membersOf } from "./state.ts";

export type DeploymentMembers = Deployment & { ApiId: string; StageName?: string };

export const deployments: Kind<DeploymentMembers> = {
  name: "Deployment",
  idMember: "DeploymentId",
  siblings: (gateway, { ApiId }, purpose) => gateway.api(ApiId, purpose).deployments,
  plan: (gateway, merged, _changes, current) => {
    checkDescription(merged.Description);
    if (current !== undefined) return merged;
    const { routes, stages } = gateway.api(merged.ApiId);
    if (routes.size === 0) throw badRequest("An API without routes cannot be deployed.");
    if (merged.StageName !== undefined && !stages.has(merged.StageName)) {
      throw badRequest(`The API has no stage ${merged.StageName}.`);
    }
    return merged;
  },
  create: () => ({ DeploymentId: newId(), CreatedDate: new Date(), AutoDeployed: false }),
  written: (gateway, entry, earlier) => {
    if (earlier !== undefined) return;
    entry.settling = gateway.wait("deploymentPending");
    const { ApiId, StageName } = entry.members;
    if (StageName === undefined) return;
    find(gateway.api(ApiId).stages, "Stage", StageName, "write").members.DeploymentId = entry.id;
  },
  remove: (gateway, { id, members }) => {
    const user = membersOf(gateway.api(members.ApiId).stages).find(({ DeploymentId }) => DeploymentId === id);
    if (user !== undefined) throw badRequest(`The stage ${user.StageName ?? ""} still uses this deployment.`);
  },
  view: (entry) => ({ ...entry.members, DeploymentStatus: isSettling(entry) ? "PENDING" : "DEPLOYED" }),
};

export function deployAutomatically(gateway: GatewayState, stage: StageMembers): void {
  const { ApiId } = stage;
  if (gateway.api(ApiId).routes.size === 0) {
    // The message is the only sign of failure, so its opening words are AWS's.
    stage.LastDeploymentStatusMessage = "Deployment attempt failed: the API has no routes.";
    return;
  }
  const DeploymentId = newId();
  const Description = "Made for a stage that deploys automatically";
  const members = { ApiId, DeploymentId, Description, CreatedDate: new Date(), AutoDeployed: true };
  gateway.api(ApiId).deployments.set(DeploymentId, gateway.entry(DeploymentId, members));
  stage.DeploymentId = DeploymentId;
  stage.LastDeploymentStatusMessage = `Deployed ${DeploymentId}.`;
}

/** Makes each write among `mends` deploy the API's automatic stages. */
export function redeploying(mends: Record<string, Mend<GatewayState>>): Record<string, Mend<GatewayState>> {
  const wrap =
    (mend: Mend<GatewayState>): Mend<GatewayState> =>
    async (gateway, input: { ApiId: string }, call) => {
      const answer = await mend(gateway, input as never, call);
      const stages = call.mutating ? membersOf(gateway.api(input.ApiId).stages) : [];
      for (const stage of stages) if (stage.AutoDeploy) deployAutomatically(gateway, stage);
      return answer;
    };
  return Object.fromEntries(Object.entries(mends).map(([operation, mend]) => [operation, wrap(mend)]));
}
