/** A requested certificate's names, and how each is validated. */
import { exact, type ResourceContext, type Sides } from "@hawser/binding";
import { asList } from "@hawser/runtime";
import type { CertificateTypes as Types } from "../../../generated/certificate.types.ts";
import { isBeingPrepared } from "../../standing.ts";

/** ACM adds the domain to its own alternative names. */
export const sameNames = exact((want: unknown, have: unknown, { resource }: Sides<Types>) => {
  const textOf = (names: unknown): string =>
    [...new Set([...asList(names), resource.DomainName].map((name) => String(name).toLowerCase()))].sort().join();
  // A new certificate may show no names yet.
  return have === undefined || textOf(want) === textOf(have);
});

export const validationMethodOf = ({ resource }: ResourceContext<Types>): string | undefined =>
  resource.Type === "AMAZON_ISSUED" ? resource.DomainValidationOptions?.[0]?.ValidationMethod : "NONE";

/** All or none: Compositions take them by index, and a record that came late would move the others. */
export function recordsOf({ resource }: ResourceContext<Types>): Types["observation"]["domainValidationOptions"] {
  if (isBeingPrepared(resource)) return undefined;
  return resource.DomainValidationOptions?.flatMap(({ DomainName = "", ResourceRecord: record }) => {
    if (!record) return [];
    const { Name = "", Type = "", Value = "" } = record;
    return { domainName: DomainName, resourceRecordName: Name, resourceRecordType: Type, resourceRecordValue: Value };
  });
}
