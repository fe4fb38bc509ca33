/** What AWS has accepted of a database and has not put in force, while its status says `available`. */
import type { DBCluster, DBInstance } from "@aws-sdk/client-rds";
import { InProgress, type State } from "@hawser/runtime";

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
const isSettling = (context: Read): boolean => {
  const { DBParameterGroups = [], MasterUserSecret } = context.resource;
  return (
    hasPendingPassword(context) ||
    MasterUserSecret?.SecretStatus === "creating" ||
    DBParameterGroups.some(({ ParameterApplyStatus }) => ParameterApplyStatus === "applying")
  );
};

export const convergingWhileSettling = (context: Read, standard: State): State =>
  standard === "ready" && isSettling(context) ? "converging" : standard;

/** The last step of an update, which itself has nothing to send. */
export function waitUntilSettled(context: Read): Promise<boolean> {
  const { VpcSecurityGroups = [] } = context.resource;
  const regrouping = VpcSecurityGroups.some(({ Status }) => Status === "adding" || Status === "removing");
  if (regrouping || isSettling(context)) return Promise.reject(new InProgress("AWS to put the changes in force"));
  return Promise.resolve(false);
}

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
