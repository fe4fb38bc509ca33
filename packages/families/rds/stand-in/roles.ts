import type { DBClusterRole } from "@aws-sdk/client-rds";
import { AwsError, isVisible, type Mend } from "@hawser/stand-in";
import { invalidValue } from "./errors.ts";
import { type Cluster, type Instance, type RdsState, requireAvailable } from "./state.ts";
import { statusOr, type Store, type Stored } from "./store.ts";

type Owner = Cluster | Instance;

export interface RoleAssociation extends Stored {
  owner: Owner;
  RoleArn: string;
  FeatureName: string | undefined;
}

type Roles = Store<RoleAssociation>;
type Role = Pick<DBClusterRole, "RoleArn" | "FeatureName">;

export function viewRoles(roles: Roles, owner: Owner): DBClusterRole[] {
  return roles
    .all()
    .filter((role) => role.owner === owner && isVisible(role))
    .map((role) => ({ RoleArn: role.RoleArn, FeatureName: role.FeatureName, Status: statusOr(role, "ACTIVE") }));
}

export function associateRole(roles: Roles, owner: Owner, { RoleArn = "", FeatureName }: Role): object {
  if (!/^arn:[\w-]+:iam::\d+:role\/./.test(RoleArn)) throw invalidValue(`${RoleArn} is not the ARN of a role.`);
  const rival = roles
    .all()
    .find(
      (role) => role.owner === owner && (role.RoleArn === RoleArn || (FeatureName && role.FeatureName === FeatureName)),
    );
  if (rival !== undefined) throw new AwsError(roles.kind.taken, `${rival.RoleArn} is already associated.`);
  const role = roles.add({ name: `${owner.resourceId},${RoleArn}`, owner, RoleArn, FeatureName, tags: {} });
  roles.begin(role, "PENDING", "instanceModifying");
  return {};
}

function dissociateRole(roles: Roles, owner: Owner, { RoleArn = "", FeatureName }: Role): object {
  const role = roles.find(`${owner.resourceId},${RoleArn}`);
  if ((role.FeatureName ?? "") !== (FeatureName ?? "")) {
    throw new AwsError(roles.kind.missing, `${RoleArn} is not associated for that feature.`);
  }
  roles.begin(role, "PENDING", "instanceModifying", () => roles.remove(role));
  return {};
}

function standalone(rds: RdsState, name: string): Instance {
  const instance = rds.instance(name);
  requireAvailable(instance);
  if (instance.cluster !== undefined) throw invalidValue("A member takes its roles from its cluster.");
  return instance;
}

type OnCluster = Role & { DBClusterIdentifier: string };
type OnInstance = Role & { DBInstanceIdentifier: string };

export const roleMends: Record<string, Mend<RdsState>> = {
  AddRoleToDBCluster: (rds, input: OnCluster) =>
    associateRole(rds.clusterRoles, rds.runningCluster(input.DBClusterIdentifier), input),
  RemoveRoleFromDBCluster: (rds, input: OnCluster) =>
    dissociateRole(rds.clusterRoles, rds.runningCluster(input.DBClusterIdentifier), input),
  AddRoleToDBInstance: (rds, input: OnInstance) =>
    associateRole(rds.instanceRoles, standalone(rds, input.DBInstanceIdentifier), input),
  RemoveRoleFromDBInstance: (rds, input: OnInstance) =>
    dissociateRole(rds.instanceRoles, standalone(rds, input.DBInstanceIdentifier), input),
};
