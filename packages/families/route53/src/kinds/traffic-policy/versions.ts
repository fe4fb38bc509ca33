/** A policy is all its versions, and is read as the latest. */
import type { TrafficPolicy, TrafficPolicySummary } from "@aws-sdk/client-route-53";
import { undefinedOn } from "@hawser/aws";
import type { Context, ResourceContext, Template } from "@hawser/binding";
import type { TrafficPolicyTypes as Types } from "../../../generated/traffic-policy.types.ts";
import { itemsOf, truncatedPages } from "../../pages.ts";

type Call = Context<Types>["call"];

/** Terraform imports `<id>/<version>`, and then goes by the id alone. */
export const withoutVersion: Template = {
  parse: (name) => ({ id: name.replace(/\/\d+$/, "") }),
  render: ({ id = "" }) => id,
};

export const listPolicies = (call: Call): Promise<TrafficPolicySummary[]> =>
  itemsOf(
    truncatedPages(
      (markers) => call("ListTrafficPolicies", markers),
      ({ TrafficPolicyIdMarker }) => ({ TrafficPolicyIdMarker }),
    ),
    (page) => page.TrafficPolicySummaries,
  );

/** Oldest first. */
async function versionsOf(call: Call, Id: string | undefined): Promise<TrafficPolicy[]> {
  const pages = truncatedPages(
    (markers) => call("ListTrafficPolicyVersions", { Id, ...markers }),
    ({ TrafficPolicyVersionMarker }) => ({ TrafficPolicyVersionMarker }),
  );
  return (
    (await undefinedOn(
      "NoSuchTrafficPolicy",
      itemsOf(pages, (page) => page.TrafficPolicies),
    )) ?? []
  );
}

export const readLatest = async ({ call }: Context<Types>, id: string): Promise<TrafficPolicy | undefined> =>
  (await versionsOf(call, id)).at(-1);

export async function deleteVersions({ call, resource: { Id } }: ResourceContext<Types>): Promise<void> {
  for (const { Version } of await versionsOf(call, Id))
    await undefinedOn("NoSuchTrafficPolicy", call("DeleteTrafficPolicy", { Id, Version }));
}
