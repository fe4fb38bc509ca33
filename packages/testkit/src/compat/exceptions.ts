/** Valid example objects that cannot lead a whole life. An entry whose object no longer fails in that way fails. */
export interface Exception {
  /** Matches `<file> <kind>/<name>`. */
  id: RegExp;
  /** Matches what goes wrong, so that the entry hides no other fault. */
  problem: RegExp;
  reason: string;
}

export const exceptions: Exception[] = [];
