import { byListing, identifierFromProvider, kind, ref } from "@hawser/binding";
import type { DeploymentTypes } from "../../../generated/deployment.types.ts";
import { servedBy, whyFailed } from "./hooks.ts";

export default kind<DeploymentTypes>("Deployment", {
  terraform: "aws_apigatewayv2_deployment",
  externalName: identifierFromProvider("DeploymentId", { within: "apiId" }),
  token: { field: "description" },
  create: "CreateDeployment",
  read: "GetDeployment",
  list: "GetDeployments",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateDeployment",
  delete: "DeleteDeployment",
  uses: ["GetStages"],
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  states: { member: "DeploymentStatus", creating: ["PENDING"], ready: ["DEPLOYED"], failed: ["FAILED"] },
  timeouts: { create: 5, update: 5 },
  createdAt: "CreatedDate",
  omit: ["triggers"],
  references: { apiId: ref("API") },
  hooks: { failedRollouts: whyFailed, userOf: servedBy },
});
