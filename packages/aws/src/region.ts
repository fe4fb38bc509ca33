import { partition } from "@aws-sdk/core/client";
import { configError } from "./errors.ts";
import type { EndpointSpec, ProviderConfigSpec } from "./provider-config.ts";

/** A region becomes part of a host name, so this much holds even when validation is skipped. */
const HOST_LABEL = /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/;

/** Checks the region against the SDK's partition data and the config, and gives its partition. */
export function partitionOf(
  region: string,
  spec: Pick<ProviderConfigSpec, "endpoint" | "skip_region_validation">,
): string {
  const quoted = JSON.stringify(region);
  if (!HOST_LABEL.test(region)) {
    throw configError("InvalidRegion", `${quoted} is not a region name; one looks like "us-east-1"`);
  }
  // The SDK describes only the regions it lists, and answers "aws" for a name that fits no pattern.
  const found = partition(region);
  const listed = "description" in found && !region.endsWith("-global");
  if (!listed && !spec.skip_region_validation) {
    const advice = "check its spelling or, if it is new, set skip_region_validation in the ProviderConfig";
    throw configError("InvalidRegion", `${quoted} is not a known AWS region; ${advice}`);
  }

  const declared = spec.endpoint?.partitionId;
  if (!declared || declared === found.name) return found.name;
  if (!listed && found.name === "aws") return declared;
  const detail = `endpoint.partitionId is ${JSON.stringify(declared)}, but region ${quoted} is in "${found.name}"`;
  throw configError("InvalidProviderConfig", detail);
}

/** Where the services that have no regions sign their requests, by partition. */
const HOME_REGIONS: Record<string, string | undefined> = {
  aws: "us-east-1",
  "aws-cn": "cn-north-1",
  "aws-eusc": "eusc-de-east-1",
  "aws-iso": "us-iso-east-1",
  "aws-iso-b": "us-isob-east-1",
  "aws-iso-e": "eu-isoe-west-1",
  "aws-iso-f": "us-isof-south-1",
  "aws-us-gov": "us-gov-west-1",
};

/** The partition is the one that the config names, or else that of `near`, or of the region that the pod runs in. */
export function homeRegionOf(
  { endpoint }: { endpoint?: Pick<EndpointSpec, "partitionId"> | undefined },
  near = "",
): string {
  const id = endpoint?.partitionId || partition(near || (process.env.AWS_REGION ?? "")).name;
  const region = HOME_REGIONS[id];
  if (region === undefined)
    throw configError("InvalidProviderConfig", `${JSON.stringify(id)} is not a known partition`);
  return region;
}
