import { defineKind, exact, keyedBy, nameAsIdentifier, via } from "@hawser/binding";
import type { StageTypes } from "../../../generated/stage.types.ts";
import family from "../../family.ts";
import { refuseManaged } from "../../quick-create.ts";
import { arn, executionArn, invokeUrl } from "./addresses.ts";
import {
  blankRemovedVariables,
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

export default defineKind<StageTypes>(family, "Stage", {
  externalName: nameAsIdentifier("StageName", { within: "apiId" }),
  incarnation: "CreatedDate",
  create: "CreateStage",
  read: "GetStage",
  list: "GetStages",
  update: "UpdateStage",
  delete: "DeleteStage",
  uses: ["GetApi", "DeleteRouteSettings"],
  createdAt: "CreatedDate",
  fields: {
    arn: { read: arn },
    executionArn: { read: executionArn },
    invokeUrl: { read: invokeUrl },
    accessLogSettings: { remove: via("DeleteAccessLogSettings") },
    "accessLogSettings.destinationArn": { same: exact(sameLogDestination) },
    autoDeploy: { default: false, together: "deployment" },
    deploymentId: { frozen: deploysByItself, lateInit: false, together: "deployment" },
    defaultRouteSettings: {
      adjust: replaceDefaultSettings,
      remove: { clearTo: {} },
      same: exact(sameDefaultSettings),
      frozen: wouldShutAllRoutes,
    },
    routeSettings: {
      as: keyedBy("routeKey"),
      adjust: replaceRouteSettings,
      zero: "notOnCreate",
      same: exact(sameRouteSettings),
      frozen: wouldShutSomeRoute,
    },
    stageVariables: { adjust: blankRemovedVariables, zero: "notOnCreate", same: exact(sameVariables) },
    lastDeploymentStatusMessage: { declared: { type: "string", statusOnly: true } },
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
