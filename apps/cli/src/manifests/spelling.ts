import { distance } from "fastest-levenshtein";

/** The candidate that `word` most likely misspells. Letter case, dashes and underscores cost nothing. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, "");
  const allowed = Math.min(Math.max(2, Math.floor(word.length / 4)), word.length - 1);
  return candidates
    .map((candidate) => ({ candidate, edits: distance(bare(word), bare(candidate)) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** A clause to append to a message, or nothing when no candidate is near. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const suggestion = closest(word, candidates);
  return suggestion === undefined ? "" : `; did you mean "${suggestion}"?`;
}
