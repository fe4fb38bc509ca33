import { mapValues } from "@hawser/runtime";

export type Mappings = Record<string, string>;

/** For a map that AWS merges, dropping each key that is sent as an empty string. */
export const blanking = (live: Mappings = {}, wanted: Mappings = {}): Mappings => ({
  ...mapValues(live, () => ""),
  ...wanted,
});
