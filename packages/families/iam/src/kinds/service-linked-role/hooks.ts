import type { DeletionTaskFailureReasonType } from "@aws-sdk/client-iam";
import { type Hooks, nameOf } from "@hawser/binding";
import { InProgress } from "@hawser/runtime";
import type { ServiceLinkedRoleTypes as Types } from "../../../generated/service-linked-role.types.ts";
import { unlessGone } from "../../errors.ts";

/** Services that take no suffix, and put an underscore in the role's name themselves. */
const OWN_UNDERSCORE = /\.application-autoscaling\.|^autoscaling-plans\.|\.cloudwatch\./;

export const serviceOf = (path: string): string | undefined => /^\/aws-service-role\/([^/]+)\/$/.exec(path)?.[1];

export const suffixOf = (name: string): string | undefined => /_(.+)/.exec(name)?.[1];

/** The suffix that was asked for when the role was made. */
export const chosenSuffixOf = ({ Path = "", RoleName = "" }: Types["resource"]): string | undefined =>
  OWN_UNDERSCORE.test(serviceOf(Path) ?? "") ? undefined : suffixOf(RoleName);

/** The last deletion task of each role, by ARN. After a restart the delete is sent again, which gives a task anew. */
const deletions = new Map<string, { roleId: string | undefined; task: string | undefined; failure?: string }>();

/** GetRole takes a name, which may be that of an ordinary role, or come from another account's ARN. */
export const readByArn: Hooks<Types>["read"] = async (_context, arn, standard) => {
  const role = arn.includes(":role/aws-service-role/") ? await standard({ RoleName: nameOf(arn) }) : undefined;
  if (role?.Arn?.toLowerCase() === arn.toLowerCase()) return role;
  deletions.delete(arn);
  return undefined;
};

/** A service has one role for each suffix, and chooses its name. */
export const rolesOfService: Hooks<Types>["candidates"] = async ({ list, spec }, service) => {
  const roles = await list("ListRoles", "Roles", { PathPrefix: `/aws-service-role/${service}/` });
  const suffix = OWN_UNDERSCORE.test(service) ? "" : (spec.customSuffix ?? "").toLowerCase();
  return roles
    .filter((role) => serviceOf(role.Path ?? "") === service && (chosenSuffixOf(role) ?? "").toLowerCase() === suffix)
    .flatMap(({ Arn }) => Arn ?? []);
};

function describeFailure({
  Reason = "AWS gave no reason",
  RoleUsageList = [],
}: DeletionTaskFailureReasonType = {}): string {
  const users = RoleUsageList.flatMap(({ Resources = [] }) => Resources);
  return users.length > 0 ? `${Reason}; it is used by ${users.slice(0, 10).join(", ")}` : Reason;
}

/** IAM accepts the delete as a task, which fails for as long as the service uses the role. */
export const deleteByTask: Hooks<Types>["delete"] = async ({ call, resource: { Arn = "", RoleId, RoleName } }) => {
  const last = deletions.get(Arn)?.roleId === RoleId ? deletions.get(Arn) : undefined;
  const DeletionTaskId = last?.task;
  const outcome = DeletionTaskId
    ? await unlessGone(call("GetServiceLinkedRoleDeletionStatus", { DeletionTaskId }))
    : undefined;
  const failure = outcome?.Status === "FAILED" ? describeFailure(outcome.Reason) : last?.failure;
  if (!outcome || outcome.Status === "FAILED") {
    const sent = await unlessGone(call("DeleteServiceLinkedRole", { RoleName }));
    deletions.set(Arn, { roleId: RoleId, task: sent?.DeletionTaskId, ...(failure && { failure }) });
  }
  if (failure && outcome?.Status !== "SUCCEEDED")
    throw new InProgress(`the service to stop using the role (${failure})`);
};
