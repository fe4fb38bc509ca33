import type { Wait } from "./timing.ts";

export interface Lagging {
  lag: Wait;
}

/** Reads miss a resource while its lag lasts; writes always find it. */
export function isVisible({ lag }: Lagging): boolean {
  return lag.isOver();
}
