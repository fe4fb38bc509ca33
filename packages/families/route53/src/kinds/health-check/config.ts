import { afterCreate, anyCase, defineKind, identifierFromProvider, resend } from "@hawser/binding";
import type { HealthCheckTypes } from "../../../generated/health-check.types.ts";
import family from "../../family.ts";
import { arnAs } from "../../ids.ts";
import { foundByReference, referenceName, spentReference } from "../../references.ts";
import { addressStays, createForType, fixed, reset, sameAddress, setting, syncAlarm } from "./settings.ts";

const upperCase = (text: string): string => text.toUpperCase();

export default defineKind<HealthCheckTypes>(family, "HealthCheck", {
  externalName: identifierFromProvider("Id", { sentAs: ["HealthCheckId"] }),
  ...foundByReference,
  create: "CreateHealthCheck",
  read: "GetHealthCheck",
  list: "ListHealthChecks",
  update: "UpdateHealthCheck",
  delete: "DeleteHealthCheck",
  tagCalls: { with: { ResourceType: "healthcheck" } },
  notFound: ["NoSuchHealthCheck"],
  waitsOn: [
    spentReference("HealthCheckAlreadyExists"),
    { code: "InvalidInput", message: /still referenced from parent/, for: "its parent health checks to let it go" },
  ],
  fields: {
    arn: { read: arnAs("healthcheck") },
    type: { ...fixed("Type"), same: anyCase, encode: upperCase },
    measureLatency: { ...fixed("MeasureLatency"), zero: "notOnCreate" },
    requestInterval: { ...fixed("RequestInterval"), zero: "unset" },
    routingControlArn: fixed("RoutingControlArn"),
    referenceName,
    disabled: { ...setting("Disabled"), zero: "notOnCreate" },
    invertHealthcheck: { ...setting("Inverted"), zero: "notOnCreate" },
    enableSni: { ...setting("EnableSNI"), zero: "notOnCreate" },
    failureThreshold: { ...setting("FailureThreshold"), zero: "unset" },
    fqdn: { ...setting("FullyQualifiedDomainName"), remove: reset("FullyQualifiedDomainName") },
    ipAddress: { ...setting("IPAddress"), same: sameAddress, frozen: addressStays, remove: "keep" },
    port: { ...setting("Port"), zero: "unset", remove: "keep" },
    resourcePath: { ...setting("ResourcePath"), remove: reset("ResourcePath") },
    searchString: { ...setting("SearchString"), remove: "keep" },
    regions: { ...setting("Regions"), same: anyCase, zero: "unset", remove: reset("Regions"), lateInit: false },
    childHealthThreshold: setting("HealthThreshold"),
    childHealthchecks: { ...setting("ChildHealthChecks"), zero: "unset", remove: reset("ChildHealthChecks") },
    cloudwatchAlarmName: { ...setting("AlarmIdentifier.Name"), together: "alarm", remove: "keep" },
    cloudwatchAlarmRegion: { ...setting("AlarmIdentifier.Region"), together: "alarm", remove: "keep" },
    insufficientDataHealthStatus: { ...setting("InsufficientDataHealthStatus"), same: anyCase, remove: "keep" },
    triggers: { update: resend, adjust: syncAlarm },
    tags: { create: afterCreate },
  },
  hooks: { create: createForType },
});
