import type { Expectations } from "@hawser/testkit";

/** One recorder puts words in place of times, and `<placeholders>` in place of names. */
function restored(_member: string, value: unknown) {
  if (value === "datetime") return "2024-01-01T00:00:00.000Z";
  if (typeof value !== "string") return value;
  return value
    .replace("<certificate-arn:1>", "arn:aws:acm:us-east-1:123456789012:certificate/1")
    .replace("<validation-method:1>", "EMAIL")
    .replaceAll("<partition>", "aws")
    .replaceAll("<region>", "us-east-1")
    .replace(/<domain-name(:\d+)?>/g, "example.com")
    .replace(/<([\w-]+)(?::(\d+))?>/g, "$1$2");
}

const saysHow = ({ ResourceRecord, ValidationEmails }) => ResourceRecord ?? ValidationEmails?.[0];

export default {
  restore: (response) => JSON.parse(JSON.stringify(response), restored),
  kindsFor: () => ["Certificate"],
  // A Certificate is of use once somebody can validate it.
  statusOf: ({ Status, DomainValidationOptions = [] }) =>
    Status === "PENDING_VALIDATION" && !DomainValidationOptions.every(saysHow) ? "creating" : Status,
  statuses: [[/^(ISSUED|PENDING_VALIDATION)$/, ["ready"]]],
  answer: ({ operation, subject }, usual) =>
    operation === "ListCertificates"
      ? { CertificateSummaryList: [{ CertificateArn: subject.value.CertificateArn }] }
      : usual(),
} satisfies Expectations;
