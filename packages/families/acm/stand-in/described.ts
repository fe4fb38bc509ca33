/** moto forgets a request's key type and way of validation, has its records at once, and issues after a fixed minute. */
import type * as sdk from "@aws-sdk/client-acm";
import type { Context, Wait } from "@hawser/stand-in";

export interface Requested {
  request: sdk.RequestCertificateRequest;
  options: sdk.CertificateOptions;
  prepared: Wait;
  /** Nobody looks for the DNS records or reads the email. Only time passes. */
  validated: Wait;
}

export class State {
  readonly requested = new Map<string | undefined, Requested>();
}

export type AcmContext = Context<sdk.ACM, State>;

function validationOf(fromMoto: sdk.DomainValidation, { request, prepared }: Requested): sdk.DomainValidation {
  const { DomainName = "", ResourceRecord } = fromMoto;
  const { ValidationMethod = "EMAIL", DomainValidationOptions: given } = request;
  const ValidationDomain = given?.find((each) => each.DomainName === DomainName)?.ValidationDomain ?? DomainName;
  const how = ValidationMethod === "DNS" ? { ResourceRecord } : { ValidationEmails: [`admin@${ValidationDomain}`] };
  return { DomainName, ValidationDomain, ValidationMethod, ...(prepared.isOver() && how) };
}

function asRequested(certificate: sdk.CertificateDetail, requested: Requested): sdk.CertificateDetail {
  const { request, options, prepared, validated } = requested;
  const isIssued = prepared.isOver() && (certificate.Type === "PRIVATE" || validated.isOver());
  return {
    ...certificate,
    ...(!isIssued && { IssuedAt: undefined, NotBefore: undefined, NotAfter: undefined, Serial: undefined }),
    Status: isIssued ? "ISSUED" : "PENDING_VALIDATION",
    KeyAlgorithm: request.KeyAlgorithm ?? "RSA_2048",
    Options: options,
    DomainValidationOptions: certificate.DomainValidationOptions?.map((each) => ({
      ...validationOf(each, requested),
      ValidationStatus: isIssued ? "SUCCESS" : "PENDING_VALIDATION",
    })),
  };
}

export async function described({ moto, state }: AcmContext, arn: string | undefined): Promise<sdk.CertificateDetail> {
  const { Certificate = {} } = await moto.describeCertificate({ CertificateArn: arn });
  // moto gives the serial in decimal, and AWS as pairs of hexadecimal digits.
  Certificate.Serial = BigInt(Certificate.Serial ?? 0)
    .toString(16)
    .replace(/^(?=.(..)*$)/, "0")
    .replace(/..(?!$)/g, "$&:");
  const requested = state.requested.get(arn);
  return requested ? asRequested(Certificate, requested) : Certificate;
}
