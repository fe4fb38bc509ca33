import type { Figures } from "../run.ts";
import { familyRows } from "./families.ts";
import { kindRows, routeRows } from "./kinds.ts";
import { peerRows } from "./peers.ts";
import type { Row } from "./row.ts";

/** A row for every target that the figures speak of. */
export const judge = (figures: Figures): Row[] =>
  [kindRows, peerRows, familyRows, routeRows].flatMap((rowsOf) => rowsOf(figures));
