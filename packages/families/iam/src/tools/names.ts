/** What IAM demands of names and paths. */
import type { TextRule } from "@hawser/binding";

export const nameUpTo = (max: number): TextRule => ({
  length: [1, max],
  form: { pattern: /^[\w+=,.@-]*$/, words: "letters, digits and any of _+=,.@-" },
});

export const path: TextRule = {
  length: [1, 512],
  form: { pattern: /^\/([!-~]+\/)?$/, words: "printable ASCII characters without spaces, beginning and ending with /" },
};
