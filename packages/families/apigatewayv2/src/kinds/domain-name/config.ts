import { anyCase, arnOf, byListing, kind, nameAsIdentifier } from "@hawser/binding";
import type { DomainNameTypes } from "../../../generated/domain-name.types.ts";
import { arn, blankRemovedSettings, stateOfConfiguration, updateNeedsConfiguration, whatItAwaits } from "./hooks.ts";

export default kind<DomainNameTypes>("DomainName", {
  terraform: "aws_apigatewayv2_domain_name",
  versions: ["v1beta1", "v1beta2"],
  externalName: nameAsIdentifier("DomainName"),
  create: "CreateDomainName",
  read: "GetDomainName",
  list: "GetDomainNames",
  bulk: byListing({ MaxResults: "100" }),
  update: "UpdateDomainName",
  delete: "DeleteDomainName",
  notFound: ["NotFoundException"],
  timeouts: { create: 10, update: 60 },
  omit: ["domainName"],
  references: { "domainNameConfiguration.certificateArn": arnOf("acm/Certificate") },
  neededForReady: ["domainNameConfiguration", "mutualTlsAuthentication"],
  fields: {
    arn: { read: arn },
    domainNameConfiguration: { sdk: "DomainNameConfigurations" },
    "domainNameConfiguration.endpointType": { same: anyCase },
    "domainNameConfiguration.securityPolicy": { same: anyCase },
    "domainNameConfiguration.targetDomainName": { read: "ApiGatewayDomainName" },
    mutualTlsAuthentication: { remove: { clearTo: { truststoreUri: "" } }, adjust: blankRemovedSettings },
  },
  hooks: { state: stateOfConfiguration, notices: whatItAwaits, beforeUpdate: updateNeedsConfiguration },
});
