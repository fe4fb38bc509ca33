import { anyCase, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { DomainNameTypes } from "../../../generated/domain-name.types.ts";
import family from "../../family.ts";
import { arn, blankRemovedSettings, stateOfConfiguration, updateNeedsConfiguration, whatItAwaits } from "./hooks.ts";

export default defineKind<DomainNameTypes>(family, "DomainName", {
  externalName: nameAsIdentifier("DomainName"),
  create: "CreateDomainName",
  read: "GetDomainName",
  list: "GetDomainNames",
  update: "UpdateDomainName",
  delete: "DeleteDomainName",
  timeouts: { create: 10, update: 60 },
  oneWritePer: undefined,
  fields: {
    domainNameConfiguration: { sdk: "DomainNameConfigurations", neededForReady: true },
    "domainNameConfiguration.endpointType": { same: anyCase },
    "domainNameConfiguration.securityPolicy": { same: anyCase },
    "domainNameConfiguration.targetDomainName": { read: "ApiGatewayDomainName" },
    arn: { read: arn },
    mutualTlsAuthentication: {
      adjust: blankRemovedSettings,
      remove: { clearTo: { truststoreUri: "" } },
      neededForReady: true,
    },
  },
  hooks: { state: stateOfConfiguration, notices: whatItAwaits, beforeUpdate: updateNeedsConfiguration },
});
