/** The limits that docs/guarantees.md states, under the names that it gives them. What one explains is counted. */
export const LIMITS = [
  "request-already-sent",
  "namesake-without-incarnation",
  "stranger-in-place-of-lost-create",
  "late-create-after-deletion",
  "backup-mid-operation",
  "restored-beside-another-record",
  "replaced-before-status",
  "deleted-without-finalizer",
  "let-go-mid-create",
  "last-copy-removed",
  "shared-password-key",
] as const;

/** The longest from a pass's last look, at the object or the cloud, to the write that follows it. */
export const LAST_LOOK_MS = 1200;
/** The providers' default. */
export const SETTLE_MS = 30_000;

export type Limit = (typeof LIMITS)[number];

export type Invariant = "duplicate" | "orphan" | "trespass" | "data" | "password" | "stall" | "leak";

export interface Finding {
  invariant: Invariant;
  message: string;
  /** The documented limit that explains it, if one does. */
  limit?: Limit | undefined;
}
