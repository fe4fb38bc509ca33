/** Renewing a private certificate earlier than ACM would. */
import type { Sides } from "@hawser/binding";
import { parseDuration } from "@hawser/runtime";
import type { CertificateTypes as Types } from "../../../generated/certificate.types.ts";

/** The read adds `renewal`, since a comparison may not look at the clock. */
export type Certificate = Types["resource"] & { renewal?: "due" | "impossible" };

/** `duration` is Go's, or RFC 3339's in years, months and days. Undefined if it is neither. */
export function renewalTimeOf(end: Date, duration: string): Date | undefined {
  const parts = /^P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?$/i.exec(duration);
  if (!parts) {
    const ms = parseDuration(duration);
    return ms === undefined ? undefined : new Date(end.getTime() - ms);
  }
  const [, years = 0, months = 0, days = 0] = parts;
  const time = new Date(end);
  time.setUTCFullYear(
    end.getUTCFullYear() - Number(years),
    end.getUTCMonth() - Number(months),
    end.getUTCDate() - Number(days),
  );
  return time;
}

export function withRenewal(certificate: Certificate, duration: string | undefined): Certificate {
  const { Type, NotBefore, NotAfter, RenewalEligibility, RenewalSummary } = certificate;
  if (!duration || !NotBefore || !NotAfter) return certificate;
  const time = renewalTimeOf(NotAfter, duration);
  // Each renewal is charged for, and one that was due from the start would be made at every poll.
  if (Type !== "PRIVATE" || !time || time <= NotBefore) return { ...certificate, renewal: "impossible" };
  const isUnderWay = RenewalSummary?.RenewalStatus?.startsWith("PENDING") === true;
  const isDue = RenewalEligibility === "ELIGIBLE" && !isUnderWay && time.getTime() <= Date.now();
  return isDue ? { ...certificate, renewal: "due" } : certificate;
}

const renewalOf = ({ renewal }: Certificate): Certificate["renewal"] => renewal;

export const isDueForRenewal = (certificate: Certificate): boolean => renewalOf(certificate) === "due";

export const renewalNotices = ({ resource }: Sides<Types>): string[] =>
  renewalOf(resource) === "impossible"
    ? [
        "earlyRenewalDuration has no effect: it needs a private certificate, and a duration such as P30D within its life",
      ]
    : [];
