/** A text record's values are quoted in AWS, and not in a spec. One of several strings keeps its inner quotes. */
import type { ResourceRecord, ResourceRecordSet } from "@aws-sdk/client-route-53";

const isText = (type: string | undefined): boolean => type === "TXT" || type === "SPF";

export const resourceRecordsOf = (values: string[], type: string | undefined): ResourceRecord[] =>
  [...new Set(values)].map((value) => ({ Value: isText(type) ? `"${value}"` : value }));

export function valuesOf({ Type, ResourceRecords = [] }: ResourceRecordSet): string[] | undefined {
  const values = ResourceRecords.map(({ Value = "" }) => (isText(Type) ? Value.replace(/^"(.*)"$/s, "$1") : Value));
  return values.length > 0 ? values : undefined;
}
