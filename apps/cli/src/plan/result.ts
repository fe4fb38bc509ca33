/** The plan of one object. `--output json` prints it as it is. */

/** `revise` makes a new revision; `refuse` and `ignore` leave the difference as it is. */
export type FieldAction = "set" | "update" | "revise" | "refuse" | "ignore";

export interface FieldChange {
  /** Within forProvider, as in `tags.team` or `parameter[max_connections].value`. */
  path: string;
  action: FieldAction;
  from?: unknown;
  to?: unknown;
  /** `to` comes from a resource that is yet to be made. */
  unknown?: true;
  /** The values are secret, and left out. */
  sensitive?: true;
  /** AWS does not report the value that it has. */
  unreadable?: true;
  /** `to` is a default that the create sends. */
  default?: true;
}

export const ACTIONS = ["create", "update", "refuse", "wait", "error", "none"] as const;

export interface ObjectPlan {
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string | undefined;
  file: string;
  line: number;
  action: (typeof ACTIONS)[number];
  /** Of the resource, if it exists. */
  externalName?: string | undefined;
  changes: FieldChange[];
  /** Why the object is refused, or could not be planned. */
  problems: string[];
  notes: string[];
}

export type Summary = Record<ObjectPlan["action"], number>;

export function summaryOf(plans: readonly ObjectPlan[]): Summary {
  const count = (action: string): number => plans.filter((plan) => plan.action === action).length;
  return Object.fromEntries(ACTIONS.map((action) => [action, count(action)])) as Summary;
}
