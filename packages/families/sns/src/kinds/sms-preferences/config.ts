import { defineKind, type ResourceContext, settingOfAccount } from "@hawser/binding";
import { type Fields, mapValues } from "@hawser/runtime";
import type { SMSPreferencesTypes as Types } from "../../../generated/sms-preferences.types.ts";
import family from "../../family.ts";

const ATTRIBUTES = {
  defaultSenderId: "DefaultSenderID",
  defaultSmsType: "DefaultSMSType",
  deliveryStatusIamRoleArn: "DeliveryStatusIAMRole",
  deliveryStatusSuccessSamplingRate: "DeliveryStatusSuccessSamplingRate",
  monthlySpendLimit: "MonthlySpendLimit",
  usageReportS3Bucket: "UsageReportS3Bucket",
};

/** What the spec leaves out is somebody else's, so it is neither copied into the spec nor reset. */
function resetOwn({ spec }: ResourceContext<Types>): Fields | "keep" {
  const own = Object.entries(ATTRIBUTES).filter(([field]) => field in spec);
  return own.length === 0 ? "keep" : { attributes: Object.fromEntries(own.map(([, name]) => [name, ""])) };
}

export default defineKind<Types>(family, "SMSPreferences", {
  externalName: settingOfAccount("aws_sns_sms_id"),
  create: "SetSMSAttributes",
  read: "GetSMSAttributes",
  update: "SetSMSAttributes",
  delete: "SetSMSAttributes",
  notFound: undefined,
  fields: mapValues(ATTRIBUTES, (name) => ({ sdk: `attributes.${name}`, lateInit: false as const })),
  hooks: { beforeDelete: resetOwn },
});
