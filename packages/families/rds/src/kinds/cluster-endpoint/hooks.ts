import { isEmpty, type UpdateContext } from "@hawser/binding";
import type { ClusterEndpointTypes as Types } from "../../../generated/cluster-endpoint.types.ts";

/** An endpoint has static members or excluded ones, so asking for one list empties the other, whoever had set it. */
export function oneListAtMost({ request, want }: UpdateContext<Types>): void {
  const [includes, excludes] = [!isEmpty(want.staticMembers), !isEmpty(want.excludedMembers)];
  if (includes && !excludes) request.ExcludedMembers = [];
  if (excludes && !includes) request.StaticMembers = [];
}
