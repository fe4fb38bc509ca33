import { defineKind, identifierFromProvider } from "@hawser/binding";
import type { DeploymentTypes } from "../../../generated/deployment.types.ts";
import family from "../../family.ts";
import { servedBy, whyFailed } from "./hooks.ts";

export default defineKind<DeploymentTypes>(family, "Deployment", {
  externalName: identifierFromProvider("DeploymentId", { within: "apiId" }),
  token: { field: "description" },
  create: "CreateDeployment",
  read: "GetDeployment",
  list: "GetDeployments",
  update: "UpdateDeployment",
  delete: "DeleteDeployment",
  uses: ["GetStages"],
  states: { member: "DeploymentStatus", creating: ["PENDING"], ready: ["DEPLOYED"], failed: ["FAILED"] },
  timeouts: { create: 5, update: 5 },
  createdAt: "CreatedDate",
  hooks: { failedRollouts: whyFailed, userOf: servedBy },
});
