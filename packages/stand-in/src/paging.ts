import { AwsError } from "./errors.ts";

export interface PageSizes {
  least: number;
  most: number;
  usual: number;
  /** The code for a bad size or token. */
  errorCode: string;
}

export interface PageRequest {
  token: string | undefined;
  size: number | undefined;
  descending?: boolean;
}

const tokenMark = "after:";

/** A token names the last key served rather than an offset, so a deletion between pages skips nothing. */
export function page<T>(
  items: T[],
  keyOf: (item: T) => string,
  sizes: PageSizes,
  { token, size = sizes.usual, descending = false }: PageRequest,
): { items: T[]; next: string | undefined } {
  if (!Number.isInteger(size) || size < sizes.least || size > sizes.most) {
    throw new AwsError(sizes.errorCode, `The page size must be from ${sizes.least} to ${sizes.most}.`);
  }
  const position = token === undefined ? undefined : Buffer.from(token, "base64url").toString();
  if (position?.startsWith(tokenMark) === false) throw new AwsError(sizes.errorCode, "The paging token is not valid.");
  const after = position?.slice(tokenMark.length);
  const precedes = (a: string, b: string): boolean => (descending ? a > b : a < b);
  const rest = items
    .filter((item) => after === undefined || precedes(after, keyOf(item)))
    .sort((a, b) => (precedes(keyOf(a), keyOf(b)) ? -1 : 1));
  const last = rest.length > size ? rest[size - 1] : undefined;
  return {
    items: rest.slice(0, size),
    next: last === undefined ? undefined : Buffer.from(tokenMark + keyOf(last)).toString("base64url"),
  };
}
