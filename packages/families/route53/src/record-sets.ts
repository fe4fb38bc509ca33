/** A zone's record sets, as both Zone and Record see them. */
import type {
  ListResourceRecordSetsRequest as Request,
  ListResourceRecordSetsResponse as Page,
  ResourceRecordSet,
} from "@aws-sdk/client-route-53";
import { plainName } from "./names.ts";
import { truncatedPages } from "./pages.ts";

export type ListRecordSets = (operation: "ListResourceRecordSets", input: Request) => Promise<Page>;

/** The most that AWS returns. */
export const PAGE_SIZE = 300;

export const recordSetPages = (call: ListRecordSets, request: Request): AsyncGenerator<Page> =>
  truncatedPages(
    (markers) => call("ListResourceRecordSets", { MaxItems: PAGE_SIZE, ...request, ...markers }),
    (page) => ({
      StartRecordName: page.NextRecordName,
      StartRecordType: page.NextRecordType,
      StartRecordIdentifier: page.NextRecordIdentifier,
    }),
  );

/** Its NS and SOA records, which AWS makes with the zone and deletes only with it. */
export const isZonesOwn = ({ Name, Type }: ResourceRecordSet, zoneName: unknown): boolean =>
  (Type === "NS" || Type === "SOA") && plainName(Name) === plainName(zoneName);

/** Upstream's form of a Record's external name. */
export const recordId = (zoneId: string, name: string, type = "", setIdentifier?: string): string =>
  [zoneId, name, type, ...(setIdentifier ? [setIdentifier] : [])].join("_");
