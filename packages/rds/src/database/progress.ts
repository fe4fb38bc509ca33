/** What AWS has accepted of a database and has not put in force, while its status says `available`. */
import type { DBCluster, DBInstance } from "@aws-sdk/client-rds";
import type { State } from "@hawser/runtime";

interface Read {
  resource: Pick<DBInstance, "DBParameterGroups" | "MasterUserSecret" | "VpcSecurityGroups"> & {
    PendingModifiedValues?: { MasterUserPassword?: string };
  };
}

const AWAITS_REBOOT = "pending-reboot";

const hasPendingPassword = ({ resource }: Read): boolean =>
  resource.PendingModifiedValues?.MasterUserPassword !== undefined;

export const pendingPassword =
  (id: string) =>
  (context: Read): string[] =>
    hasPendingPassword(context) ? [id] : [];

/** None of these waits for a maintenance window. */
export const isSettling = (context: Read): boolean => {
  const { DBParameterGroups = [], MasterUserSecret, VpcSecurityGroups = [] } = context.resource;
  return (
    hasPendingPassword(context) ||
    MasterUserSecret?.SecretStatus === "creating" ||
    VpcSecurityGroups.some(({ Status }) => Status === "adding" || Status === "removing") ||
    DBParameterGroups.some(({ ParameterApplyStatus }) => ParameterApplyStatus === "applying")
  );
};

export const convergingWhileSettling = (context: Read, standard: State): State =>
  standard === "ready" && isSettling(context) ? "converging" : standard;

export const groupsAwaitingReboot = ({ resource: { DBParameterGroups = [] } }: Read): string[] =>
  DBParameterGroups.filter(({ ParameterApplyStatus }) => ParameterApplyStatus === AWAITS_REBOOT).map(
    ({ DBParameterGroupName = "" }) => `parameter group ${DBParameterGroupName}`,
  );

/** A cluster's parameters come into force on each instance as that one reboots. */
export const membersAwaitingReboot = ({ DBClusterMembers = [] }: DBCluster): string[] =>
  DBClusterMembers.filter(({ DBClusterParameterGroupStatus }) => DBClusterParameterGroupStatus === AWAITS_REBOOT)
    .flatMap(({ DBInstanceIdentifier }) => DBInstanceIdentifier ?? [])
    .sort();

export const appliesImmediately = (spec: { applyImmediately?: boolean }): boolean => spec.applyImmediately === true;
