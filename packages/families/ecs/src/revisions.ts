/** A task definition is named by family, by `family:revision`, or by an ARN that ends in either. */
export function parseTaskDefinition(name: string): { family: string; revision: number | undefined } {
  const [family = "", revision] = name.slice(name.lastIndexOf("/") + 1).split(":");
  return { family, revision: revision === undefined ? undefined : Number(revision) };
}

export function sameRevision(a: string, b: string): boolean {
  const [left, right] = [parseTaskDefinition(a), parseTaskDefinition(b)];
  return left.family === right.family && left.revision === right.revision;
}

/** A revision's ARN without the revision, which still tells the account and the region. */
export const familyArnOf = (arn: string): string => arn.replace(/:\d+$/, "");
