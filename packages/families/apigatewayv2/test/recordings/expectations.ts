import type { Expectations } from "@hawser/testkit";

/** Terraform's state has a limit of 0 where AWS has none. The two do differ, so a plan must say so and send nothing. */
function fieldToHold({ defaultRouteSettings }: any, { DefaultRouteSettings }: any): string | undefined {
  const wouldShut =
    defaultRouteSettings?.throttlingRateLimit === 0 && DefaultRouteSettings?.ThrottlingRateLimit === undefined;
  return wouldShut ? "defaultRouteSettings" : undefined;
}

function warningFor({ AutoDeploy, LastDeploymentStatusMessage = "" }: any): string | undefined {
  return AutoDeploy && /failed/i.test(LastDeploymentStatusMessage) ? LastDeploymentStatusMessage : undefined;
}

export default {
  whyNotImported: (value) => (value.ApiGatewayManaged || value.AutoDeployed ? "made by API Gateway" : undefined),
  chosenByAws: [[/^Stage\.deploymentId$/, (_id, { AutoDeploy }) => AutoDeploy, "the last automatic deployment"]],
  zeroIsAChoice: /\.(throttling(Burst|Rate)Limit|authorizerResultTtlInSeconds)$/,
  fieldToHold,
  warningFor,
  madeUpParents: { API: () => ({ ApiId: "unrecorded", Name: "unrecorded", ProtocolType: "HTTP" }) },
} satisfies Expectations;
