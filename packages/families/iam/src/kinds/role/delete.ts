import type { ResourceContext } from "@hawser/binding";
import { asFields, asList, asText, type Fields } from "@hawser/runtime";
import { awaitRemovalOf } from "../../blockers.ts";
import { unlessGone } from "../../errors.ts";
import { attached, inline, isHeld, type PolicyList, sameName, type Types } from "./policies.ts";

/** Whether the policy is the Role's to remove: it is listed, or an exclusive list would remove it anyway. */
function isOwn(list: PolicyList, { spec, forProvider, resource }: ResourceContext<Types>, name: string): boolean {
  if (spec.forceDetachPolicies) return true;
  const isListed = list.policiesIn(spec).some((policy) => sameName(policy.name, name));
  return !isHeld(list, resource, name) && (isListed || Boolean(forProvider[list.field]?.length));
}

/** The names in a side read, whose response the resource holds under the name of its call. */
const namesIn = (resource: object, call: string, list: string, member: string): string[] =>
  asList(asFields(asFields(resource)[call])[list]).flatMap((item) => asText(asFields(item)[member]) ?? []);

/** Nothing is removed until it is clear that the role can go. */
export async function emptyRole(context: ResourceContext<Types>): Promise<Fields> {
  const { call, list, resource, spec } = context;
  const { RoleName = "" } = resource;
  const names = namesIn(resource, "ListRolePolicies", "PolicyNames", "PolicyName");
  const arns = namesIn(resource, "ListAttachedRolePolicies", "AttachedPolicies", "PolicyArn");
  const listed = await unlessGone(list("ListInstanceProfilesForRole", "InstanceProfiles", { RoleName }));
  const profiles = (listed ?? []).flatMap(({ InstanceProfileName }) => InstanceProfileName ?? []);

  const others = {
    "inline policies": names.filter((name) => !isOwn(inline, context, name)),
    "attached policies": arns.filter((arn) => !isOwn(attached, context, arn)),
    "instance profiles": spec.forceDetachPolicies ? [] : profiles,
  };
  awaitRemovalOf(others, "To have the role freed of them, set forceDetachPolicies", [
    ...others["inline policies"].map((name) => ({ kind: inline.kind, name })),
    ...others["attached policies"].map((arn) => ({ kind: attached.kind, name: `${RoleName}/${arn}` })),
    ...others["instance profiles"].map((name) => ({ kind: "InstanceProfile", name })),
  ]);

  for (const InstanceProfileName of profiles)
    await unlessGone(call("RemoveRoleFromInstanceProfile", { InstanceProfileName, RoleName }));
  for (const arn of arns) await attached.remove(context, arn);
  for (const name of names) await inline.remove(context, name);
  return {};
}
