/** ECS reports a placement strategy's field in another spelling than it takes. */
import type { ResourceContext } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";
import type { Types } from "./hooks.ts";

/** In lower case, as upstream's status has them and as a request must. */
export const placementAsTaken = ({ resource }: ResourceContext<Types>): Fields[] | undefined =>
  resource.placementStrategy?.map(({ type, field }) => ({
    type,
    field: field?.replace(/^(CPU|GPU|MEMORY)$/, (name) => name.toLowerCase()),
  }));

const meaningOf = (field: unknown): string => (asText(field) ?? "").toLowerCase().replace(/^host$/, "instanceid");

export const samePlacementField = (want: unknown, have: unknown): boolean => meaningOf(want) === meaningOf(have);
