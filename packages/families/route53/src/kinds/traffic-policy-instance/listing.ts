import type { TrafficPolicyInstance } from "@aws-sdk/client-route-53";
import { undefinedOn } from "@hawser/aws";
import type { Context } from "@hawser/binding";
import type { TrafficPolicyInstanceTypes as Types } from "../../../generated/traffic-policy-instance.types.ts";
import { sameName } from "../../names.ts";
import { itemsOf, truncatedPages } from "../../pages.ts";

export async function instancesIn(
  call: Context<Types>["call"],
  HostedZoneId: string | undefined,
): Promise<TrafficPolicyInstance[]> {
  const pages = truncatedPages(
    (markers) => call("ListTrafficPolicyInstancesByHostedZone", { HostedZoneId, ...markers }),
    ({ TrafficPolicyInstanceNameMarker, TrafficPolicyInstanceTypeMarker }) => ({
      TrafficPolicyInstanceNameMarker,
      TrafficPolicyInstanceTypeMarker,
    }),
  );
  const instances = itemsOf(pages, (page) => page.TrafficPolicyInstances);
  return (await undefinedOn("NoSuchHostedZone", undefinedOn("NoSuchTrafficPolicyInstance", instances))) ?? [];
}

/** A name can have one instance for each type of record, and the policy says which type that is. */
export async function namesakes({ call, place, spec }: Context<Types>, name: string): Promise<string[]> {
  const alike = (await instancesIn(call, place.hostedZoneId)).filter(({ Name }) => sameName(name, Name));
  if (alike.length === 0) return [];
  const version = { Id: spec.trafficPolicyId, Version: spec.trafficPolicyVersion };
  const type = (await undefinedOn("NoSuchTrafficPolicy", call("GetTrafficPolicy", version)))?.TrafficPolicy?.Type;
  return alike
    .filter(({ TrafficPolicyType }) => (type ?? TrafficPolicyType) === TrafficPolicyType)
    .flatMap(({ Id }) => Id ?? []);
}
