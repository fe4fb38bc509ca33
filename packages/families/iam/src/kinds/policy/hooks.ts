import { unescape } from "node:querystring";
import type { PolicyVersion } from "@aws-sdk/client-iam";
import { type ExternalName, type ResourceContext, samePolicy, type UpdateContext } from "@hawser/binding";
import { type Fields, InProgress, Refusal } from "@hawser/runtime";
import type { PolicyTypes as Types } from "../../../generated/policy.types.ts";
import { awaitRemovalOf } from "../../blockers.ts";
import { compactPolicy } from "../../documents.ts";
import { unlessGone } from "../../errors.ts";

const MAX_VERSIONS = 5;

export const policyArn: NonNullable<ExternalName["full"]> = (name, { partition, account, place }) => {
  if (name.includes("/"))
    throw new Refusal(`the external name "${name}" holds a path. Give the name alone, and set spec.forProvider.path`);
  return `arn:${partition}:iam::${account}:policy${place.path ?? "/"}${name}`;
};

const numberOf = ({ VersionId = "" }: PolicyVersion): number => Number.parseInt(VersionId.slice(1));

/** All but the default, oldest first. Their dates may be equal. */
async function spareVersions({ list, resource }: ResourceContext<Types>): Promise<PolicyVersion[]> {
  const versions = await list("ListPolicyVersions", "Versions", { PolicyArn: resource.Arn });
  return versions.filter(({ IsDefaultVersion }) => !IsDefaultVersion).sort((a, b) => numberOf(a) - numberOf(b));
}

const deleteVersion = ({ call, resource }: ResourceContext<Types>, { VersionId }: PolicyVersion): Promise<unknown> =>
  unlessGone(call("DeletePolicyVersion", { PolicyArn: resource.Arn, VersionId }));

/** A document changes by a new version. With a delay, a later pass finds that version and makes it the default. */
export async function addVersion(context: UpdateContext<Types>): Promise<void> {
  const { call, resource, spec, want } = context;
  const [PolicyArn, delayMs] = [resource.Arn, spec.delayAfterPolicyCreationInMs ?? 0];
  const spare = await spareVersions(context);
  const [oldest, { VersionId, CreateDate } = {}] = [spare[0], spare.at(-1)];
  const delayed = new InProgress("delayAfterPolicyCreationInMs to pass, before the new version becomes the default");

  if (delayMs > 0 && CreateDate) {
    const { PolicyVersion: newest } = await call("GetPolicyVersion", { PolicyArn, VersionId });
    if (samePolicy(want.policy, unescape(newest?.Document ?? ""))) {
      if (Date.now() < CreateDate.getTime() + delayMs) throw delayed;
      await call("SetDefaultPolicyVersion", { PolicyArn, VersionId });
      return;
    }
  }
  if (oldest && spare.length + 1 >= MAX_VERSIONS) await deleteVersion(context, oldest);
  const PolicyDocument = compactPolicy(want.policy ?? "");
  await call("CreatePolicyVersion", { PolicyArn, PolicyDocument, SetAsDefault: delayMs <= 0 });
  if (delayMs > 0) throw delayed;
}

/** The old versions stay until nothing uses the policy. */
export async function prepareDelete(context: ResourceContext<Types>): Promise<Fields> {
  const { Arn: PolicyArn = "" } = context.resource;
  // One page names enough of them.
  const users = await unlessGone(context.call("ListEntitiesForPolicy", { PolicyArn }));
  const names = {
    Role: users?.PolicyRoles?.flatMap(({ RoleName }) => RoleName ?? []) ?? [],
    User: users?.PolicyUsers?.flatMap(({ UserName }) => UserName ?? []) ?? [],
    Group: users?.PolicyGroups?.flatMap(({ GroupName }) => GroupName ?? []) ?? [],
  };
  awaitRemovalOf(
    { "uses by roles": names.Role, "uses by users": names.User, "uses by groups": names.Group },
    "A use is an attachment or a permissions boundary",
    Object.entries(names).flatMap(([noun, list]) =>
      list.map((name) => ({ kind: `${noun}PolicyAttachment`, name: `${name}/${PolicyArn}` })),
    ),
  );
  for (const version of (await unlessGone(spareVersions(context))) ?? []) await deleteVersion(context, version);
  return {};
}
