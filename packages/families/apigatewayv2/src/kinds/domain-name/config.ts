import { anyCase, arnOf, defineKind, nameAsIdentifier } from "@hawser/binding";
import type { DomainNameTypes } from "../../../generated/domain-name.types.ts";
import family from "../../family.ts";
import { arn, blankRemovedSettings, stateOfConfiguration, updateNeedsConfiguration, whatItAwaits } from "./hooks.ts";

export default defineKind<DomainNameTypes>(family, "DomainName", {
  terraform: "aws_apigatewayv2_domain_name",
  versions: ["v1beta1", "v1beta2"],
  externalName: nameAsIdentifier("DomainName"),
  create: "CreateDomainName",
  read: "GetDomainName",
  list: "GetDomainNames",
  update: "UpdateDomainName",
  delete: "DeleteDomainName",
  timeouts: { create: 10, update: 60 },
  omit: ["domainName"],
  oneWritePer: undefined,
  fields: {
    domainNameConfiguration: { sdk: "DomainNameConfigurations", neededForReady: true },
    "domainNameConfiguration.certificateArn": { ref: arnOf("acm/Certificate") },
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
