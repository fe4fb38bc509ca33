/** Sizes and bounds for which 0 means "none given", as it does to Terraform. A maximum of 0 would match no instance. */
import type { FieldDefinitions } from "@hawser/binding";
import type { CapacityProviderTypes } from "../../../generated/capacity-provider.types.ts";

const SCALING = "autoScalingGroupProvider.managedScaling";
const TEMPLATE = "managedInstancesProvider.instanceLaunchTemplate";
const REQUIREMENTS = `${TEMPLATE}.instanceRequirements`;

/** The accelerator ranges are not among them: there a maximum of 0 excludes accelerators. */
const RANGES = [
  "baselineEbsBandwidthMbps",
  "memoryGibPerVcpu",
  "memoryMib",
  "networkBandwidthGbps",
  "networkInterfaceCount",
  "totalLocalStorageGb",
  "vcpuCount",
] as const;

const PATHS: CapacityProviderTypes["path"][] = [
  `${SCALING}.maximumScalingStepSize`,
  `${SCALING}.minimumScalingStepSize`,
  `${SCALING}.targetCapacity`,
  `${TEMPLATE}.storageConfiguration.storageSizeGib`,
  `${REQUIREMENTS}.maxSpotPriceAsPercentageOfOptimalOnDemandPrice`,
  `${REQUIREMENTS}.onDemandMaxPricePercentageOverLowestPrice`,
  `${REQUIREMENTS}.spotMaxPricePercentageOverLowestPrice`,
  ...RANGES.map((range) => `${REQUIREMENTS}.${range}.max` as const),
  // AWS requires the minimum of the other two.
  ...RANGES.filter((range) => range !== "memoryMib" && range !== "vcpuCount").map(
    (range) => `${REQUIREMENTS}.${range}.min` as const,
  ),
];

export const unsetAtZero: FieldDefinitions<CapacityProviderTypes> = Object.fromEntries(
  PATHS.map((path) => [path, { zero: "unset" }]),
);
