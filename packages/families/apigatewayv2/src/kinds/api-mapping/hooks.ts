import type { UpdateContext } from "@hawser/binding";
import type { APIMappingTypes } from "../../../generated/api-mapping.types.ts";

/** Every update must name the API, though that stays as it is. */
export function updateNeedsApi({ request, resource }: UpdateContext<APIMappingTypes>): void {
  request.ApiId = resource.ApiId;
}
