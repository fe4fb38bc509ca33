/** Parts of a database that have failed, while its own status goes on saying `available`. */
import type { DBInstance } from "@aws-sdk/client-rds";

type Parts = Pick<
  DBInstance,
  "DBParameterGroups" | "DomainMemberships" | "MasterUserSecret" | "OptionGroupMemberships" | "StatusInfos"
>;

export function failedParts({ resource }: { resource: Parts }): string[] {
  const { DBParameterGroups = [], DomainMemberships = [], OptionGroupMemberships = [], StatusInfos = [] } = resource;
  return [
    ...DBParameterGroups.filter(({ ParameterApplyStatus }) => ParameterApplyStatus === "failed-to-apply").map(
      ({ DBParameterGroupName = "" }) => `AWS failed to apply parameter group ${DBParameterGroupName}`,
    ),
    ...OptionGroupMemberships.filter(({ Status }) => Status === "failed").map(
      ({ OptionGroupName = "" }) => `AWS failed to apply option group ${OptionGroupName}`,
    ),
    ...DomainMemberships.filter(({ Status }) => Status === "failed").map(
      ({ Domain, FQDN = "" }) => `the database failed to join directory ${Domain ?? FQDN}`,
    ),
    ...StatusInfos.filter(({ Normal }) => Normal === false).map(
      ({ Status = "", Message }) => `AWS reports replication as "${Status}"${Message ? `: ${Message}` : ""}`,
    ),
    ...(resource.MasterUserSecret?.SecretStatus === "impaired"
      ? ["AWS cannot rotate the managed password: check that RDS may use its secret and the secret's key"]
      : []),
  ];
}
