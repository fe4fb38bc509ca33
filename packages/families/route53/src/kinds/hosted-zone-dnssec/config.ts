import { byHook, defineKind, settingOf } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { HostedZoneDNSSECTypes } from "../../../generated/hosted-zone-dnssec.types.ts";
import family from "../../family.ts";
import { inZone } from "../../ids.ts";
import { otherChange } from "../../waits.ts";

/** A misspelt status must not turn signing on or off. */
function callFor(status = "SIGNING"): "EnableHostedZoneDNSSEC" | "DisableHostedZoneDNSSEC" {
  if (status === "SIGNING") return "EnableHostedZoneDNSSEC";
  if (status === "NOT_SIGNING") return "DisableHostedZoneDNSSEC";
  throw new Refusal(`signingStatus is "${status}", and must be SIGNING or NOT_SIGNING`);
}

export default defineKind<HostedZoneDNSSECTypes>(family, "HostedZoneDNSSEC", {
  externalName: settingOf("hostedZoneId"),
  create: {
    enable: { operation: "EnableHostedZoneDNSSEC" },
    disable: { operation: "DisableHostedZoneDNSSEC", when: "signingStatus", equals: "NOT_SIGNING" },
  },
  read: "GetDNSSEC",
  item: "Status",
  delete: "DisableHostedZoneDNSSEC",
  notFound: ["NoSuchHostedZone", "DNSSECNotFound"],
  waitsOn: [
    otherChange,
    { code: "KeySigningKeyWithActiveStatusNotFound", for: "the zone to have an active key-signing key" },
    { code: "KeySigningKeyInParentDSRecord", for: "the DS record to be removed from the parent zone" },
  ],
  // After an internal failure, AWS asks for signing to be turned on or off again.
  states: {
    member: "ServeSignature",
    ready: ["SIGNING", "NOT_SIGNING"],
    failed: ["ACTION_NEEDED", "INTERNAL_FAILURE"],
  },
  timeouts: { create: 30, update: 30, delete: 30 },
  fields: {
    hostedZoneId: inZone,
    signingStatus: {
      create: byHook,
      read: "ServeSignature",
      update: ({ call, place, want }) => call(callFor(want.signingStatus), { HostedZoneId: place.hostedZoneId }),
      default: "SIGNING",
      lateInit: false,
    },
  },
  hooks: {
    beforeCreate(spec) {
      callFor(spec.signingStatus);
      return spec;
    },
  },
});
