import { byListing, keyedBy, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { StageTypes } from "../../generated/stage.types.ts";
import { refuseManaged } from "../quick-create.ts";
import { arn, executionArn, invokeUrl } from "./addresses.ts";
import {
  blankRemovedVariables,
  deleteAccessLog,
  deploysByItself,
  sameLogDestination,
  sameVariables,
  warnOfFailedDeployment,
  withoutPinnedDeployment,
} from "./hooks.ts";
import {
  createForProtocol,
  replaceDefaultSettings,
  replaceRouteSettings,
  sameDefaultSettings,
  sameRouteSettings,
  settingsNotInEffect,
} from "./route-settings.ts";

export default kind<StageTypes>("Stage", {
  terraform: "aws_apigatewayv2_stage",
  versions: ["v1beta1", "v1beta2"],
  externalName: nameAsIdentifier("StageName", { within: "apiId" }),
  incarnation: "CreatedDate",
  create: "CreateStage",
  read: "GetStage",
  list: "GetStages",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateStage",
  delete: "DeleteStage",
  uses: ["GetApi", "DeleteAccessLogSettings", "DeleteRouteSettings"],
  oneWritePer: "ApiId",
  notFound: ["NotFoundException"],
  createdAt: "CreatedDate",
  omit: ["name"],
  extraFields: { lastDeploymentStatusMessage: { type: "string", statusOnly: true } },
  references: { apiId: ref("API"), deploymentId: ref("Deployment") },
  changesByItself: ["deploymentId"],
  fields: {
    arn: { read: arn },
    executionArn: { read: executionArn },
    invokeUrl: { read: invokeUrl },
    accessLogSettings: { remove: deleteAccessLog },
    "accessLogSettings.destinationArn": { same: sameLogDestination },
    autoDeploy: { default: false },
    deploymentId: { frozen: deploysByItself },
    defaultRouteSettings: { same: sameDefaultSettings, remove: { clearTo: {} }, adjust: replaceDefaultSettings },
    routeSettings: { as: keyedBy("routeKey"), same: sameRouteSettings, adjust: replaceRouteSettings },
    stageVariables: { same: sameVariables, adjust: blankRemovedVariables },
  },
  hooks: {
    read: refuseManaged,
    beforeCreate: withoutPinnedDeployment,
    create: createForProtocol,
    notices: (sides) => [...warnOfFailedDeployment(sides), ...settingsNotInEffect(sides)],
  },
});
