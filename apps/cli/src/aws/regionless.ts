/** For a kind without a region, a region only chooses the partition. */
import type { BoundKind } from "@hawser/binding";

export const DEFAULT_PARTITION_REGION = "us-east-1";

export const isRegionless = ({ config }: BoundKind): boolean => config.regionless === true;
