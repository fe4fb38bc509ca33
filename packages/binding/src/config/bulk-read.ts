/** How a kind's config says that many of its resources can be read in one call. */

export type BulkRead =
  /** The read call, with the ids in a list member. */
  | { by: "ids"; member: string; size: number }
  /** The read call, with the ids as the values of one of its `Filters`. */
  | { by: "filter"; name: string; size: number; member?: string }
  /** Every page of the list call, or of the read call without an id, under the resource's parent. */
  | { by: "listing"; with?: Record<string, unknown> }
  /**
   * A listing that holds too little to stand for a read. Each poll takes from it that the resource exists, and the
   * members that it `shows`. All the kind's own reads are then made `seldom`.
   */
  | { by: "partialListing"; operation: string; items: string; shows: string[]; with?: Record<string, unknown> }
  /** The kind's `readMany` hook, once for each parent. */
  | { by: "hook" };

export const byReadMany: BulkRead = { by: "hook" };

export const byIds = (member: string, size: number): BulkRead => ({ by: "ids", member, size });

/** `member` is the read's name for its filters, where that is not `Filters`. */
export const byFilter = (name: string, size = 100, member?: string): BulkRead => ({
  by: "filter",
  name,
  size,
  ...(member && { member }),
});

export const byPartialListing = (
  operation: string,
  items: string,
  rest: { shows: string[]; with?: Record<string, unknown> },
): BulkRead => ({ by: "partialListing", operation, items, ...rest });

/** `input` asks for the largest page. */
export const byListing = (input?: Record<string, unknown>): BulkRead => ({
  by: "listing",
  ...(input && { with: input }),
});
