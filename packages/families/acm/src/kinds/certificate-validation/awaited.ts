/** What somebody must do before a certificate is issued. */
import type { CertificateDetail, DomainValidation } from "@aws-sdk/client-acm";
import { isBeingPrepared } from "../../standing.ts";

function stepFor({
  DomainName = "",
  ResourceRecord: record,
  HttpRedirect,
  ValidationEmails = [],
}: DomainValidation): string {
  if (record) return `the DNS record ${[record.Name, record.Type, record.Value].join(" ")}`;
  if (HttpRedirect) return `a redirect from ${HttpRedirect.RedirectFrom ?? ""} to ${HttpRedirect.RedirectTo ?? ""}`;
  return `approval of ${DomainName} by one of ${ValidationEmails.join(", ")}`;
}

export function whatIsAwaited(certificate: CertificateDetail): string {
  if (isBeingPrepared(certificate)) return "ACM to prepare the certificate";
  const open = certificate.DomainValidationOptions?.filter(({ ValidationStatus }) => ValidationStatus !== "SUCCESS");
  // A domain and its wildcard share one record.
  return [...new Set(open?.map(stepFor))].sort().join(" and ") || "ACM to issue the certificate";
}

const plain = (name: string): string => name.toLowerCase().replace(/\.$/, "");

export function unlistedRecords(
  { DomainValidationOptions: names = [] }: CertificateDetail,
  listed: string[],
): string[] {
  if (listed.length === 0) return [];
  if (names.some(({ ValidationMethod = "DNS" }) => ValidationMethod !== "DNS"))
    return ["validationRecordFqdns has no effect: the certificate is not validated by DNS"];
  const needed = new Set(names.flatMap(({ ResourceRecord: record }) => (record?.Name ? plain(record.Name) : [])));
  const lacking = [...needed].filter((name) => !listed.map(plain).includes(name)).sort();
  return lacking.length > 0
    ? [`validationRecordFqdns lacks ${lacking.join(", ")}, which ACM needs to issue and renew`]
    : [];
}
