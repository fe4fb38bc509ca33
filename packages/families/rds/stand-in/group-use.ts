// Which parameter, option and subnet groups a database may name, and which are in use.
import { AwsError, isVisible } from "@hawser/stand-in";
import type { ClusterChanges, ClusterSettings } from "./cluster-settings.ts";
import { familyOf, majorVersion } from "./engines.ts";
import { invalidCombination } from "./errors.ts";
import type { ParameterGroup } from "./parameter-groups.ts";
import type { Changes, Settings } from "./settings.ts";
import type { RdsState, SubnetGroup } from "./state.ts";
import type { Store } from "./store.ts";

type Engine = Pick<Settings, "Engine" | "EngineVersion">;

export function findSubnetGroup(rds: RdsState, name: string, purpose: "read" | "write" = "write"): SubnetGroup {
  const group = rds.subnetGroups.get(name.toLowerCase());
  if (group !== undefined && (purpose === "write" || isVisible(group))) return group;
  throw new AwsError("DBSubnetGroupNotFoundFault", `DB subnet group ${name} not found.`);
}

export function requireSubnetGroup(rds: RdsState, name = "default"): void {
  if (name !== "default") findSubnetGroup(rds, name);
}

export function requireParameterGroup(
  groups: Store<ParameterGroup>,
  name: string | undefined,
  { Engine, EngineVersion }: Engine,
): void {
  if (name === undefined || name.startsWith("default.")) return;
  const { family } = groups.find(name);
  const needed = familyOf(Engine, EngineVersion);
  if (family !== needed) throw invalidCombination(`The parameter group ${name} is for ${family}, not ${needed}.`);
}

export function requireOptionGroup(rds: RdsState, name: string | undefined, user?: Engine): void {
  if (name === undefined || name.startsWith("default:")) return;
  const { engine, major } = rds.optionGroups.find(name);
  if (user !== undefined && (engine !== user.Engine || major !== majorVersion(user.Engine, user.EngineVersion))) {
    throw invalidCombination(`The option group ${name} is for ${engine} ${major}.`);
  }
}

export function requireInstanceGroups(rds: RdsState, settings: Settings): void {
  requireSubnetGroup(rds, settings.DBSubnetGroupName);
  requireParameterGroup(rds.parameterGroups, settings.DBParameterGroupName, settings);
  requireOptionGroup(rds, settings.OptionGroupName, settings);
}

export function requireClusterGroups(rds: RdsState, settings: ClusterSettings): void {
  const { DBClusterParameterGroupName: name } = settings;
  if (name !== undefined && !name.startsWith("default.") && rds.clusterParameterGroups.get(name) === undefined) {
    throw new AwsError("DBClusterParameterGroupNotFoundFault", `${name} not found.`);
  }
  requireSubnetGroup(rds, settings.DBSubnetGroupName);
  requireParameterGroup(rds.clusterParameterGroups, name, settings);
  requireOptionGroup(rds, settings.OptionGroupName, settings);
}

export type GroupSetting =
  "DBClusterParameterGroupName" | "DBParameterGroupName" | "DBSubnetGroupName" | "OptionGroupName";

/** A pending change holds on to a group too. */
export function isInUse(rds: RdsState, setting: GroupSetting, name: string): boolean {
  const configurations: (Pick<Changes & ClusterChanges, GroupSetting> | undefined)[] = [
    ...rds.instances().flatMap(({ settings, deferred, operation }) => [settings, deferred, operation?.applying]),
    ...rds.clusters.all().map(({ settings }) => settings),
  ];
  return configurations.some((each) => each?.[setting] === name);
}

/** A static parameter's new value reaches the instances that use its group only when they reboot. */
export function awaitReboot(rds: RdsState, setting: `DB${"" | "Cluster"}ParameterGroupName`, name: string): void {
  for (const instance of rds.instances()) {
    if (setting === "DBParameterGroupName") instance.parametersAwaitReboot ||= instance.settings[setting] === name;
    else instance.clusterParametersAwaitReboot ||= instance.cluster?.settings[setting] === name;
  }
}
