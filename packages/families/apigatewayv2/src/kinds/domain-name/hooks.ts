import type { ResourceContext, Sides, UpdateContext } from "@hawser/binding";
import { asFields, asList, type State } from "@hawser/runtime";
import type { DomainNameTypes } from "../../../generated/domain-name.types.ts";
import { gatewayArn } from "../../arns.ts";

type Context = ResourceContext<DomainNameTypes>;
type Update = UpdateContext<DomainNameTypes>;

export const arn = (context: Context): string => gatewayArn(context, "domainnames", context.resource.DomainName);

/** The pending states wait for a certificate, which may be the very update that the spec asks for. */
export function stateOfConfiguration({ resource }: Context): State {
  const status = resource.DomainNameConfigurations?.[0]?.DomainNameStatus ?? "AVAILABLE";
  if (status === "AVAILABLE") return "ready";
  return status.startsWith("PENDING_") ? "converging" : "busy";
}

export function whatItAwaits({ resource }: Sides<DomainNameTypes>): string[] {
  const { DomainNameStatus: status, DomainNameStatusMessage: message } = resource.DomainNameConfigurations?.[0] ?? {};
  const pending = status?.startsWith("PENDING_") ? [`AWS reports ${status}${message ? `: ${message}` : ""}`] : [];
  const warnings = resource.MutualTlsAuthentication?.TruststoreWarnings ?? [];
  return [...pending, ...warnings.map((warning) => `AWS warns of the truststore: ${warning}`)];
}

/** AWS wants the whole configuration with every update, so what the spec leaves out is sent as it is. */
export function updateNeedsConfiguration({ request, resource }: Update): void {
  const { CertificateArn, EndpointType, IpAddressType, OwnershipVerificationCertificateArn, SecurityPolicy } =
    resource.DomainNameConfigurations?.[0] ?? {};
  const live = { CertificateArn, EndpointType, IpAddressType, OwnershipVerificationCertificateArn, SecurityPolicy };
  request.DomainNameConfigurations = [{ ...live, ...asFields(asList(request.DomainNameConfigurations)[0]) }];
}

/** An empty URI turns mutual TLS off. A version that is left out would stay, and pin even another truststore to it. */
export function blankRemovedSettings({ request, resource, want, forProvider }: Update): void {
  if (asFields(forProvider.mutualTlsAuthentication).truststoreUri === "") {
    request.MutualTlsAuthentication = { TruststoreUri: "" };
  } else if (want.mutualTlsAuthentication && resource.MutualTlsAuthentication?.TruststoreVersion) {
    request.MutualTlsAuthentication = { TruststoreVersion: "", ...asFields(request.MutualTlsAuthentication) };
  }
}
