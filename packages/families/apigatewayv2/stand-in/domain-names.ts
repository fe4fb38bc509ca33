import type { DomainName, DomainNameConfiguration } from "@aws-sdk/client-apigatewayv2";
import { pick } from "@hawser/stand-in";
import { apiMappings } from "./api-mappings.ts";
import { type Kind, newId } from "./kind.ts";
import { badRequest, type GatewayState, isSettling, patched } from "./state.ts";

const hostName = /^(\*\.)?([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]*$/;

function configurationWith(
  { scope }: GatewayState,
  current: DomainNameConfiguration | undefined,
  changes: DomainNameConfiguration,
): DomainNameConfiguration {
  const configuration: DomainNameConfiguration = {
    EndpointType: "REGIONAL",
    SecurityPolicy: "TLS_1_2",
    IpAddressType: "ipv4",
    ...patched(current, changes),
    ApiGatewayDomainName: current?.ApiGatewayDomainName ?? `d-${newId()}.execute-api.${scope.region}.amazonaws.com`,
    HostedZoneId: `Z${scope.region.replaceAll("-", "").toUpperCase()}`,
  };
  if (!configuration.CertificateArn?.startsWith("arn:")) throw badRequest("CertificateArn must be an ARN.");
  if (configuration.EndpointType !== "REGIONAL") throw badRequest("Only REGIONAL endpoints can be made here.");
  return configuration;
}

export const domainNames: Kind<DomainName> = {
  name: "DomainName",
  idMember: "DomainName",
  key: { member: "DomainName", errorCode: "ConflictException" },
  siblings: (gateway) => gateway.domainNames,
  plan: (gateway, merged, changes, current) => {
    const { DomainName: name = "", DomainNameConfigurations: [requested, ...others] = [] } = merged;
    if (name.length > 512 || !hostName.test(name)) throw badRequest(`"${name}" is not a valid domain name.`);
    if (requested === undefined || others.length > 0) throw badRequest("Give one domain name configuration.");
    const configuration = configurationWith(gateway, current?.DomainNameConfigurations?.[0], requested);
    const mutual = patched(current?.MutualTlsAuthentication, changes.MutualTlsAuthentication);
    if (mutual.TruststoreUri?.startsWith("s3://") === false) throw badRequest("TruststoreUri must be an S3 URL.");
    if (mutual.TruststoreUri !== undefined && configuration.SecurityPolicy !== "TLS_1_2") {
      throw badRequest("Mutual TLS needs the TLS_1_2 policy.");
    }
    return {
      RoutingMode: "API_MAPPING_ONLY",
      ...merged,
      DomainNameConfigurations: [configuration],
      MutualTlsAuthentication: mutual.TruststoreUri === undefined ? undefined : mutual,
    };
  },
  create: async ({ moto }, planned) =>
    pick(await moto.createDomainName(planned), ["DomainNameArn", "ApiMappingSelectionExpression"]),
  written: (gateway, entry) => {
    entry.settling = gateway.wait("domainNameUpdating");
  },
  remove: async (gateway, { id }) => {
    // moto fails on a domain that still has mappings.
    for (const mapping of gateway.mappingsOf(id).values()) await apiMappings.remove(gateway, mapping);
    gateway.mappingsOf(id).clear();
    await gateway.moto.deleteDomainName({ DomainName: id });
  },
  view: (entry) => ({
    ...entry.members,
    DomainNameConfigurations: entry.members.DomainNameConfigurations?.map((configuration) => ({
      ...configuration,
      DomainNameStatus: isSettling(entry) ? "UPDATING" : "AVAILABLE",
    })),
  }),
};
