import { AwaitingDeletions, InProgress, type Relative } from "@hawser/runtime";

const MAX_NAMED = 10;

function named(names: string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.toSorted().slice(0, MAX_NAMED).join(", ") + more;
}

/**
 * IAM deletes nothing that is still in use. Throws the wait that names what blocks a delete, unless every list is empty.
 * `deletions` are the resources whose deletion ends the wait, which `hawser plan` looks for among the other deletions.
 */
export function awaitRemovalOf(blockers: Record<string, string[]>, advice?: string, deletions?: Relative[]): void {
  const lists = Object.entries(blockers).filter(([, names]) => names.length > 0);
  if (lists.length === 0) return;
  const what = lists.map(([label, names]) => `${label} (${named(names)})`).join(" and ");
  const message = `the removal of its ${what}${advice === undefined ? "" : `. ${advice}`}`;
  throw deletions ? new AwaitingDeletions(message, deletions) : new InProgress(message);
}
