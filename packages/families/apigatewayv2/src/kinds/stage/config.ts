import { byListing, exact, keyedBy, kind, nameAsIdentifier, ref } from "@hawser/binding";
import type { StageTypes } from "../../../generated/stage.types.ts";
import { refuseManaged } from "../../quick-create.ts";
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
import { wouldShutAllRoutes, wouldShutSomeRoute, zeroLimits } from "./zero-limits.ts";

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
  together: [["autoDeploy", "deploymentId"]],
  fields: {
    arn: { read: arn },
    executionArn: { read: executionArn },
    invokeUrl: { read: invokeUrl },
    accessLogSettings: { remove: deleteAccessLog },
    "accessLogSettings.destinationArn": { same: exact(sameLogDestination) },
    autoDeploy: { default: false },
    deploymentId: { frozen: deploysByItself },
    defaultRouteSettings: {
      same: exact(sameDefaultSettings),
      frozen: wouldShutAllRoutes,
      remove: { clearTo: {} },
      adjust: replaceDefaultSettings,
    },
    routeSettings: {
      as: keyedBy("routeKey"),
      zero: "notOnCreate",
      same: exact(sameRouteSettings),
      frozen: wouldShutSomeRoute,
      adjust: replaceRouteSettings,
    },
    stageVariables: { zero: "notOnCreate", same: exact(sameVariables), adjust: blankRemovedVariables },
  },
  hooks: {
    read: refuseManaged,
    beforeCreate: withoutPinnedDeployment,
    cautions: zeroLimits,
    create: createForProtocol,
    failedRollouts: warnOfFailedDeployment,
    notices: (sides) => [...settingsNotInEffect(sides), ...zeroLimits(sides.spec)],
  },
});
