/** How far a certificate has got, as both kinds must tell it. */
import type { CertificateDetail, DomainValidation } from "@aws-sdk/client-acm";

export const isPending = ({ Status }: CertificateDetail): boolean => Status === "PENDING_VALIDATION";

const saysHow = ({
  ResourceRecord,
  HttpRedirect,
  ValidationEmails = [],
  ValidationStatus,
}: DomainValidation): boolean =>
  (ResourceRecord ?? HttpRedirect) !== undefined || ValidationEmails.length > 0 || ValidationStatus === "SUCCESS";

/** For some seconds ACM has not said how to validate each name. A private certificate is pending only that long. */
export function isBeingPrepared(certificate: CertificateDetail): boolean {
  const { Type, DomainValidationOptions: names = [] } = certificate;
  return isPending(certificate) && (Type === "PRIVATE" || names.length === 0 || !names.every(saysHow));
}

/** Why no service can use it, however long one waits. */
export function whyDead(certificate: CertificateDetail): string | undefined {
  const { Status = "", FailureReason, RevocationReason } = certificate;
  if (Status === "ISSUED" || isPending(certificate)) return undefined;
  const reason = FailureReason ?? RevocationReason;
  return `ACM reports the certificate as ${Status}${reason ? ` (${reason})` : ""}`;
}
