import { defineKind, type FieldDefinition, nameAsIdentifier } from "@hawser/binding";
import type { PlatformApplicationTypes as Types } from "../../../generated/platform-application.types.ts";
import family from "../../family.ts";

/** SNS checks these against the push service as a whole, so an edit of one carries the others. */
const CREDENTIALS = [
  "platformCredential",
  "platformPrincipal",
  "applePlatformBundleId",
  "applePlatformTeamId",
] as const;

const credential = (name: string): FieldDefinition<Types> => ({
  sdk: `Attributes.${name}`,
  sendWith: [...CREDENTIALS],
});

export default defineKind<Types>(family, "PlatformApplication", {
  externalName: nameAsIdentifier("PlatformApplicationArn", {
    within: "platform",
    full: (name, { partition, account, place: { region = "", platform = "" } }) =>
      `arn:${partition}:sns:${region}:${account}:app/${platform}/${name}`,
    createdAs: "Name",
  }),
  create: "CreatePlatformApplication",
  read: "GetPlatformApplicationAttributes",
  list: "ListPlatformApplications",
  update: "SetPlatformApplicationAttributes",
  delete: "DeletePlatformApplication",
  fields: {
    id: { read: "PlatformApplicationArn" },
    arn: { read: "PlatformApplicationArn" },
    platformCredential: credential("PlatformCredential"),
    platformPrincipal: credential("PlatformPrincipal"),
    applePlatformBundleId: credential("ApplePlatformBundleID"),
    applePlatformTeamId: credential("ApplePlatformTeamID"),
    eventDeliveryFailureTopicArn: { sdk: "Attributes.EventDeliveryFailure" },
    eventEndpointCreatedTopicArn: { sdk: "Attributes.EventEndpointCreated" },
    eventEndpointDeletedTopicArn: { sdk: "Attributes.EventEndpointDeleted" },
    eventEndpointUpdatedTopicArn: { sdk: "Attributes.EventEndpointUpdated" },
    failureFeedbackRoleArn: { sdk: "Attributes.FailureFeedbackRoleArn" },
    successFeedbackRoleArn: { sdk: "Attributes.SuccessFeedbackRoleArn" },
    successFeedbackSampleRate: { sdk: "Attributes.SuccessFeedbackSampleRate" },
  },
  hooks: { deleteEffects: () => ({ loses: "the devices that are registered with it" }) },
});
