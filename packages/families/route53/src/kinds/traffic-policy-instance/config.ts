import { createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { TrafficPolicyInstanceTypes } from "../../../generated/traffic-policy-instance.types.ts";
import family from "../../family.ts";
import { arnAs, inZone } from "../../ids.ts";
import { plainName, sameName } from "../../names.ts";
import { namesakes } from "./listing.ts";

export default defineKind<TrafficPolicyInstanceTypes>(family, "TrafficPolicyInstance", {
  externalName: identifierFromProvider("Id", { within: "hostedZoneId", uniqueBy: "name" }),
  create: "CreateTrafficPolicyInstance",
  read: "GetTrafficPolicyInstance",
  update: "UpdateTrafficPolicyInstance",
  delete: "DeleteTrafficPolicyInstance",
  uses: ["ListTrafficPolicyInstancesByHostedZone", "GetTrafficPolicy"],
  notFound: ["NoSuchTrafficPolicyInstance", "NoSuchHostedZone"],
  waitsOn: [{ code: "NoSuchTrafficPolicy", for: "that version of its traffic policy" }],
  states: { member: "State", creating: ["Creating"], ready: ["Applied"], failed: ["Failed"], deleting: ["Deleting"] },
  fields: {
    arn: { read: arnAs("trafficpolicyinstance") },
    hostedZoneId: inZone,
    name: { update: createOnly, same: sameName, decode: plainName },
    trafficPolicyId: { together: "policy" },
    trafficPolicyVersion: { together: "policy" },
  },
  hooks: { candidates: namesakes },
});
