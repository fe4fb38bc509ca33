export const camelCase = (name: string): string =>
  name.replace(/_(.)/g, (_match, letter: string) => letter.toUpperCase());

/** In a fixed order, so that extracting again changes nothing. */
export const byName = <T>(entries: (readonly [string, T])[]): Record<string, T> =>
  Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));

export const parentOf = (path: string): string => path.split(".").slice(0, -1).join(".");
