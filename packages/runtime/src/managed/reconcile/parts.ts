/** One refused change must not hold back the others, and an error seldom says which change it is about. */
import { type Change, InProgress, refusalOf } from "../kind.ts";

export interface Refused {
  changes: Change[];
  error: unknown;
}

/** A change in neither list was not tried by itself, and is left for the next pass. */
export interface Delivery {
  accepted: Change[];
  refused: Refused[];
  /** What a change of several steps waits for. Nothing counts as accepted until its last. */
  waitsFor?: string;
}

/** The smallest sets of changes that can be sent apart. */
export function groupsOf(changes: Change[]): Change[][] {
  const areTied = (a: Change, b: Change): boolean =>
    a.together?.includes(b.field) === true || b.together?.includes(a.field) === true;
  return changes.reduce<Change[][]>((groups, change) => {
    const tied = groups.filter((group) => group.some((other) => areTied(change, other)));
    return [...groups.filter((group) => !tied.includes(group)), [...tied.flat(), change]];
  }, []);
}

/**
 * Sends all the changes, then all but one group, then each group alone, until a request is accepted. The largest comes
 * first since a database that has taken one update takes no other for a while, and each may be an outage.
 * `recall` may know from the first error how the parts would fare.
 */
export async function sendInParts(
  changes: Change[],
  send: (part: Change[]) => Promise<void>,
  recall: (error: unknown) => Refused[] | undefined = () => undefined,
): Promise<Delivery> {
  const attempt = async (part: Change[]): Promise<Delivery | Refused> => {
    try {
      await send(part);
      return { accepted: part, refused: [] };
    } catch (error) {
      if (error instanceof InProgress) return { accepted: [], refused: [], waitsFor: error.message };
      if (refusalOf(error) === undefined) throw error;
      return { changes: part, error };
    }
  };

  const whole = await attempt(changes);
  if ("accepted" in whole) return whole;
  const groups = groupsOf(changes);
  const known = groups.length === 1 ? [whole] : recall(whole.error);
  if (known) return { accepted: [], refused: known };

  const refused: Refused[] = [];
  for (const group of groups) {
    const rest = await attempt(changes.filter((change) => !group.includes(change)));
    if ("accepted" in rest) return { ...rest, refused: [{ changes: group, error: whole.error }] };
    // Of two groups, all but one is the other alone.
    if (groups.length === 2) refused.unshift(rest);
  }
  for (const group of groups.length === 2 ? [] : groups) {
    const alone = await attempt(group);
    if ("accepted" in alone) return { ...alone, refused };
    refused.push(alone);
  }
  return { accepted: [], refused };
}
