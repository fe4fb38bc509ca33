// Subnet groups never reach moto, which wants their subnets to exist in its own EC2.
import type {
  CreateDBSubnetGroupMessage,
  CreateDBSubnetGroupResult,
  DBSubnetGroup,
  DBSubnetGroupMessage,
  DeleteDBSubnetGroupMessage,
  DescribeDBSubnetGroupsMessage,
  ModifyDBSubnetGroupMessage,
  ModifyDBSubnetGroupResult,
} from "@aws-sdk/client-rds";
import { arnIn, AwsError, type Checked } from "@hawser/stand-in";
import { invalidValue } from "./errors.ts";
import { findSubnetGroup, isInUse } from "./group-use.ts";
import { list } from "./listing.ts";
import type { RdsState, SubnetGroup } from "./state.ts";
import { withTagList } from "./tag-list.ts";

export const defaultVpc = "vpc-00000000000000000";

const defaultGroup = { description: "default", subnetIds: ["subnet-0000000000000000a", "subnet-0000000000000000b"] };

export function viewSubnetGroup(rds: RdsState, name = "default"): DBSubnetGroup {
  const { description, subnetIds } = rds.subnetGroups.get(name) ?? defaultGroup;
  return {
    DBSubnetGroupName: name,
    DBSubnetGroupDescription: description,
    DBSubnetGroupArn: arnIn(rds.scope, "rds", `subgrp:${name}`),
    VpcId: defaultVpc,
    SubnetGroupStatus: "Complete",
    SupportedNetworkTypes: ["IPV4"],
    Subnets: subnetIds.map((id, index) => ({
      SubnetIdentifier: id,
      SubnetStatus: "Active",
      SubnetAvailabilityZone: { Name: rds.scope.region + "abc".charAt(index % 3) },
    })),
  };
}

function checkedContents(description: string, ids: string[]): Pick<SubnetGroup, "description" | "subnetIds"> {
  if (description.trim() === "") throw invalidValue("DBSubnetGroupDescription must not be blank.");
  // Sorted, since AWS does not keep the order given either.
  const subnetIds = [...new Set(ids)].sort();
  if (subnetIds.length < 2) {
    throw new AwsError("DBSubnetGroupDoesNotCoverEnoughAZs", "A subnet group needs subnets in two zones.");
  }
  return { description, subnetIds };
}

export function createSubnetGroup(
  rds: RdsState,
  input: Checked<CreateDBSubnetGroupMessage, "DBSubnetGroupName" | "DBSubnetGroupDescription" | "SubnetIds">,
): CreateDBSubnetGroupResult {
  const name = input.DBSubnetGroupName.toLowerCase();
  if (name === "default" || !/^[a-z][\w .-]{0,254}$/.test(name)) throw invalidValue(`"${name}" is not a valid name.`);
  if (rds.subnetGroups.has(name)) {
    throw new AwsError("DBSubnetGroupAlreadyExistsFault", `DB subnet group ${name} already exists.`);
  }
  rds.subnetGroups.set(name, {
    name,
    ...checkedContents(input.DBSubnetGroupDescription, input.SubnetIds),
    tags: withTagList({}, input.Tags),
    lag: rds.scope.account.clock.start("readLag"),
  });
  return { DBSubnetGroup: viewSubnetGroup(rds, name) };
}

export function describeSubnetGroups(rds: RdsState, input: DescribeDBSubnetGroupsMessage): DBSubnetGroupMessage {
  const { DBSubnetGroupName: wanted } = input;
  const groups = wanted ? [findSubnetGroup(rds, wanted, "read")] : [...rds.subnetGroups.values()];
  const { items, next } = list(groups, ({ name }) => name, input, {});
  return { DBSubnetGroups: items.map(({ name }) => viewSubnetGroup(rds, name)), Marker: next };
}

export function modifySubnetGroup(
  rds: RdsState,
  input: Checked<ModifyDBSubnetGroupMessage, "DBSubnetGroupName" | "SubnetIds">,
): ModifyDBSubnetGroupResult {
  const group = findSubnetGroup(rds, input.DBSubnetGroupName);
  Object.assign(group, checkedContents(input.DBSubnetGroupDescription ?? group.description, input.SubnetIds));
  return { DBSubnetGroup: viewSubnetGroup(rds, group.name) };
}

export function deleteSubnetGroup(
  rds: RdsState,
  input: Checked<DeleteDBSubnetGroupMessage, "DBSubnetGroupName">,
): object {
  const { name } = findSubnetGroup(rds, input.DBSubnetGroupName);
  if (isInUse(rds, "DBSubnetGroupName", name)) {
    throw new AwsError("InvalidDBSubnetGroupStateFault", `A database still uses the subnet group ${name}.`);
  }
  rds.subnetGroups.delete(name);
  return {};
}
