/** What AWS means by its answers. Written from its documentation, and never computed by the code under test. */

/** The states that may stand for a status, in any letter case. `gone` is a read that finds nothing. */
const MEANINGS: [statuses: RegExp, states: string[]][] = [
  [/^(available|active|running)$/i, ["ready"]],
  [/^(creating|pending|provisioning|creation_in_progress)$/i, ["creating"]],
  [/^(modifying|rebooting|starting|stopping|upgrading|renaming|reboot_in_progress)$/i, ["busy", "converging"]],
  // A database serves while it is backed up.
  [/^backing-up$/, ["busy", "converging", "ready"]],
  // Someone stopped it on purpose, so it is neither broken nor on its way anywhere.
  [/^stopped$/, ["ready", "busy"]],
  [/^(failed|creation_failed|storage-full|incompatible-.*)$/i, ["failed"]],
  [/^(deleting|draining|deprovisioning|deletion_in_progress)$/i, ["deleting"]],
  [/^(deleted|inactive|delete_in_progress)$/i, ["gone"]],
];

export const statusOf = (value: any): string | undefined =>
  value.DBInstanceStatus ?? value.BrokerState ?? value.Status ?? value.status;

/** Undefined for a status that is not in the table. */
export function statesFor(value: any): string[] | undefined {
  const states = MEANINGS.find(([statuses]) => statuses.test(statusOf(value) ?? "available"))?.[1];
  const unfinished = Object.keys(value.PendingModifiedValues ?? {}).length > 0 || value.deployments?.length > 1;
  return unfinished && states?.includes("ready") ? [...states, "converging"] : states;
}

/** Why `import` should print nothing for the resource, if it should not. docs/commands/import.md has the same list. */
export function whyNotImported(value: any): string | undefined {
  const group = value.DBParameterGroupName ?? value.DBClusterParameterGroupName ?? value.OptionGroupName ?? "";
  const engine = value.Engine ?? value.DBParameterGroupFamily ?? "";
  if (statesFor(value)?.some((state) => state === "deleting" || state === "gone")) return "deleted";
  if (/^(docdb|neptune)/.test(engine)) return "DocumentDB or Neptune";
  if (value.SnapshotType !== undefined) return value.SnapshotType === "manual" ? undefined : "automated snapshot";
  if (/^default[.:]/.test(group) || /^default(-vpc-\w+)?$/.test(value.DBSubnetGroupName ?? "")) return "default group";
  if (value.DBInstanceIdentifier?.startsWith("application-autoscaling-")) return "autoscaled replica";
  // Only Aurora lets a user add an instance to a cluster.
  if (value.DBInstanceIdentifier && value.DBClusterIdentifier && !engine.startsWith("aurora")) {
    return "made by its Multi-AZ cluster";
  }
  if (value.ApiGatewayManaged || value.AutoDeployed) return "made by API Gateway";
  return undefined;
}

export const meansAbsent = (code: string) => /NotFound|NoSuch|NonExistent/.test(code);

/** HTTP says whether a request may have been acted on, and the code's words say the rest. */
export function meaningOfError(status: number, code: string) {
  const outcome = status >= 500 || status === 408 ? "unknown" : "none";
  if (status === 429 || /Throttl|TooManyRequests|SlowDown/.test(code)) return { class: "throttled", outcome };
  if (outcome === "unknown") return { class: "transient", outcome };
  if (/ExpiredToken|Signature|ClientToken|UnrecognizedClient/.test(code)) return { class: "credentials", outcome };
  return { class: /AccessDenied|Forbidden|Unauthorized|NotAuthorized/.test(code) ? "denied" : "refused", outcome };
}

/** Values that no person chose, so that a manifest may lack them without a word. `Kind.field`, and then the reason. */
export const CHOSEN_BY_AWS: [field: RegExp, is: (value: any, description: any) => boolean, why: string][] = [
  [/\.(\w*[pP]arameter|option|dbSubnet)GroupName$/, (name) => /^default($|[.:])/.test(name), "the default group"],
  [/\.caCert\w*Identifier$/, (id) => /^rds-ca-(2015|2019|rsa2048-g1)$/.test(id), "the default authority of its time"],
  [
    /^Instance\.availabilityZone$/,
    (_zone, { MultiAZ, PendingModifiedValues }) => MultiAZ || PendingModifiedValues?.MultiAZ,
    "Multi-AZ takes no zone",
  ],
  [/^Instance\.(iops|storageThroughput)$/, (_speed, instance) => isAtBaseline(instance), "it follows from the size"],
  [/^Cluster\.allocatedStorage$/, (_size, { Engine }) => Engine.startsWith("aurora"), "Aurora sizes itself"],
  [/^Cluster\.clusterMembers$/, () => true, "each member is a ClusterInstance"],
  [/^ClusterInstance\.(engineVersion|preferredBackupWindow)$/, () => true, "its cluster's"],
  [/^Service\.platformVersion$/, (version) => version === "LATEST", "the default"],
  [/^Service\.iamRole$/, (role) => role.includes("aws-service-role/"), "the service-linked role"],
  [
    /^Service\.(desiredCount|deploymentMaximumPercent)$/,
    (_count, service) => service.schedulingStrategy === "DAEMON",
    "ECS sets a daemon's",
  ],
  [/^Stage\.deploymentId$/, (_id, { AutoDeploy }) => AutoDeploy, "the last automatic deployment"],
  [/^Broker\.engineVersion$/, (version) => /^(5\.(1[89]|[2-9]\d)|3\.13|4\.\d+)\.\d/.test(version), "AWS's patch"],
  [/^Broker\.user\b/, () => true, "each user is a User"],
  [/\.tags\.(aws:|crossplane-)/, () => true, "another tool's tag"],
];

/** The table of gp3 storage in the RDS user guide. */
function isAtBaseline({ StorageType, Engine, AllocatedStorage, Iops, StorageThroughput }: any): boolean {
  if (StorageType !== "gp3") return !StorageType.startsWith("io");
  const from = /sqlserver/.test(Engine) ? Infinity : /oracle/.test(Engine) ? 200 : 400;
  const [iops, throughput] = AllocatedStorage < from ? [3000, 125] : [12_000, 500];
  return Iops <= iops && StorageThroughput <= throughput;
}

/** Fields for which unset does not mean 0 or false, by the SDK's doc comments and Terraform's defaults. */
export const ZERO_IS_A_CHOICE =
  /\.(autoMinorVersionUpgrade|deploymentMinimumHealthyPercent|enabled|throttling(Burst|Rate)Limit|authorizerResultTtlInSeconds)$/;

/** Terraform's state has a limit of 0 where AWS has none. The two do differ, so a plan must say so and send nothing. */
export function fieldToHold({ defaultRouteSettings }: any, { DefaultRouteSettings }: any): string | undefined {
  const wouldShut =
    defaultRouteSettings?.throttlingRateLimit === 0 && DefaultRouteSettings?.ThrottlingRateLimit === undefined;
  return wouldShut ? "defaultRouteSettings" : undefined;
}

/** What a plan must tell of a resource though nothing differs. */
export function warningFor({ AutoDeploy, LastDeploymentStatusMessage = "" }: any): string | undefined {
  return AutoDeploy && /failed/i.test(LastDeploymentStatusMessage) ? LastDeploymentStatusMessage : undefined;
}
