// What one file may hold. docs/cli.md states these.

const MAX_MEBIBYTES = 16;
export const MAX_BYTES = MAX_MEBIBYTES * 2 ** 20;
export const MAX_SIZE = `${MAX_MEBIBYTES} MiB`;

/** Levels of maps and lists. */
export const MAX_DEPTH = 64;
export const TOO_DEEP = `this is nested more than ${MAX_DEPTH} levels deep`;

/** In one document. The library takes quadratic time to resolve them. */
export const MAX_ALIASES = 2_000;
