import { AwsError } from "@hawser/stand-in";
import { serviceCredentialsOf } from "./credentials.ts";
import type { Context, Mends } from "./state.ts";

async function refuseIfAny(lists: Record<string, () => Promise<unknown[]> | unknown[]>): Promise<void> {
  for (const [what, list] of Object.entries(lists)) {
    if ((await list()).length > 0) throw new AwsError("DeleteConflictException", `The entity still has ${what}.`);
  }
}

function refuseNamesake(names: (string | undefined)[], name = ""): void {
  if (names.some((each) => each?.toLowerCase() === name.toLowerCase()))
    throw new AwsError("EntityAlreadyExistsException", `The name ${name} is taken.`);
}

async function setBoundary({ moto, state }: Context, UserName: string | undefined, arn?: string): Promise<object> {
  await moto.getUser({ UserName });
  state.users.boundaries.set(UserName, arn);
  return {};
}

export const userMends: Mends = {
  // moto has no boundaries for users, and takes names that differ only in case.
  async CreateUser(input, { all, moto, state }) {
    refuseNamesake(
      (await all("ListUsers", "Users")).map(({ UserName }) => UserName),
      input.UserName,
    );
    if (input.PermissionsBoundary) await moto.getPolicy({ PolicyArn: input.PermissionsBoundary });
    state.users.boundaries.set(input.UserName, input.PermissionsBoundary);
    return moto.createUser(input);
  },
  async GetUser(input, { moto, state }) {
    const { User } = await moto.getUser(input);
    const PermissionsBoundaryArn = state.users.boundaries.get(input.UserName);
    return {
      User: User && { ...User, ...(PermissionsBoundaryArn && { PermissionsBoundary: { PermissionsBoundaryArn } }) },
    };
  },
  async PutUserPermissionsBoundary({ UserName, PermissionsBoundary }, context) {
    await context.moto.getPolicy({ PolicyArn: PermissionsBoundary });
    return setBoundary(context, UserName, PermissionsBoundary);
  },
  DeleteUserPermissionsBoundary: ({ UserName }, context) => setBoundary(context, UserName),

  // moto keeps tags by ARN, so it loses them when the path changes.
  async UpdateUser(input, { all, moto }) {
    const Tags = await all("ListUserTags", "Tags", { UserName: input.UserName });
    if (Tags.length > 0) await moto.untagUser({ UserName: input.UserName, TagKeys: Tags.map(({ Key = "" }) => Key) });
    await moto.updateUser(input);
    if (Tags.length > 0) await moto.tagUser({ UserName: input.NewUserName ?? input.UserName, Tags });
    return {};
  },

  // moto minds only a user's policies, and nothing of a group's.
  async DeleteUser(input, context) {
    const { all, moto, state } = context;
    await refuseIfAny({
      groups: () => all("ListGroupsForUser", "Groups", input),
      "access keys": () => all("ListAccessKeys", "AccessKeyMetadata", input),
      "SSH keys": () => all("ListSSHPublicKeys", "SSHPublicKeys", input),
      "MFA devices": () => all("ListMFADevices", "MFADevices", input),
      "signing certificates": () => all("ListSigningCertificates", "Certificates", input),
      "service-specific credentials": () => serviceCredentialsOf(context, input),
      "a login profile": () => [state.users.logins.get(input.UserName) ?? []].flat(),
    });
    return moto.deleteUser(input);
  },
  async DeleteGroup(input, { all, moto }) {
    await refuseIfAny({
      users: () => all("GetGroup", "Users", input),
      "inline policies": () => all("ListGroupPolicies", "PolicyNames", input),
      "attached policies": () => all("ListAttachedGroupPolicies", "AttachedPolicies", input),
    });
    return moto.deleteGroup(input);
  },

  async CreateGroup(input, { all, moto }) {
    refuseNamesake(
      (await all("ListGroups", "Groups")).map(({ GroupName }) => GroupName),
      input.GroupName,
    );
    return moto.createGroup(input);
  },
  // moto changes a group's path only together with its name.
  async UpdateGroup({ GroupName = "", NewGroupName = GroupName, NewPath }, { moto }) {
    if (NewGroupName !== GroupName) return moto.updateGroup({ GroupName, NewGroupName, NewPath });
    await moto.updateGroup({ GroupName, NewGroupName: `${GroupName}.moving`, NewPath });
    return moto.updateGroup({ GroupName: `${GroupName}.moving`, NewGroupName });
  },
};
