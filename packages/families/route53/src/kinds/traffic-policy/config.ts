import { createOnly, defineKind, fromResource, identifierFromProvider, sameJson } from "@hawser/binding";
import type { TrafficPolicyTypes } from "../../../generated/traffic-policy.types.ts";
import family from "../../family.ts";
import { arnAs } from "../../ids.ts";
import { otherChange } from "../../waits.ts";
import { deleteVersions, listPolicies, readLatest, withoutVersion } from "./versions.ts";

export default defineKind<TrafficPolicyTypes>(family, "TrafficPolicy", {
  externalName: identifierFromProvider("Id", { uniqueBy: "name", spelt: withoutVersion }),
  create: "CreateTrafficPolicy",
  read: "ListTrafficPolicyVersions",
  update: "UpdateTrafficPolicyComment",
  updateWith: { Version: fromResource("Version") },
  delete: "DeleteTrafficPolicy",
  uses: ["ListTrafficPolicies"],
  notFound: ["NoSuchTrafficPolicy"],
  waitsOn: [otherChange, { code: "TrafficPolicyInUse", for: "its instances to be deleted" }],
  fields: {
    arn: { read: arnAs("trafficpolicy") },
    name: { update: createOnly },
    document: { update: createOnly, same: sameJson },
  },
  hooks: {
    candidates: async ({ call }, name) =>
      (await listPolicies(call)).flatMap(({ Id, Name }) => (Name === name && Id) || []),
    read: readLatest,
    delete: deleteVersions,
  },
});
