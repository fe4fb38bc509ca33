/** What one half of the suite found. A result with no problems has passed. */
export interface Findings {
  results: { name: string; problems: string[] }[];
  figures: string[];
}
