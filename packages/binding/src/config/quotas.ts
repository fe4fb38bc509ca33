import type { RateLimit } from "@hawser/aws";

/** For a service that counts each operation apart: a bucket for each of `operations`, which spaces separate. */
export const quotaOfEach = (perSecond: number, operations: string): RateLimit[] =>
  operations
    .split(" ")
    .map((name) => ({ operations: new RegExp(`^${name}$`), burst: Math.ceil(perSecond), perSecond }));
