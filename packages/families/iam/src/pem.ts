import { exact } from "@hawser/binding";
import { asText } from "@hawser/runtime";

/** Line ends and indentation differ from file to file, and AWS trims what it is given. */
export const withoutSpace = (pem: unknown): string => (asText(pem) ?? "").replace(/\s/g, "");

export const samePem = exact((want: unknown, have: unknown) => withoutSpace(want) === withoutSpace(have));
