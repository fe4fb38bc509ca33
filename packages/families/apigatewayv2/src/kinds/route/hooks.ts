import type { UpdateContext } from "@hawser/binding";
import type { RouteTypes } from "../../../generated/route.types.ts";
import { unlessAlreadyGone } from "../../already-gone.ts";

/** An update only adds and changes request parameters. */
export async function deleteRemovedParameters({
  call,
  place,
  resource,
  want,
}: UpdateContext<RouteTypes>): Promise<void> {
  const wanted = new Set(want.requestParameter?.map(({ requestParameterKey }) => requestParameterKey));
  for (const key of Object.keys(resource.RequestParameters ?? {})) {
    if (wanted.has(key)) continue;
    await unlessAlreadyGone(
      call("DeleteRouteRequestParameter", {
        ApiId: place.apiId,
        RouteId: resource.RouteId,
        RequestParameterKey: key,
      }),
    );
  }
}
