import type { Sides } from "@hawser/binding";
import type { DBSnapshotCopyTypes as Types } from "../../../generated/db-snapshot-copy.types.ts";

/** The destination is only part of the signed URL of a copy between regions, which the SDK makes by itself. */
export function copyLandsInOwnRegion({ spec: { destinationRegion, region } }: Sides<Types>): string[] {
  if (destinationRegion === undefined || destinationRegion === region) return [];
  return [
    `destinationRegion has no effect: AWS makes the copy in the object's own region. For a copy in ` +
      `${destinationRegion}, make an object with that region and the source's ARN`,
  ];
}
