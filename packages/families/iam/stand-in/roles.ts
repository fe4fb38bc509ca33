import type { IAM, Role } from "@aws-sdk/client-iam";
import { AwsError, type Context, type Inventory, type Listing, type Mends } from "@hawser/stand-in";
import { attachmentsOf, stored } from "./policies.ts";

/** Each role's name as it was created, by that name in lower case. */
export class RoleNames extends Map<string, string> {}

interface State {
  roleNames: RoleNames;
}

const isLinked = ({ Path = "" }: Role): boolean => Path.startsWith("/aws-service-role/");

const roles = (linked: boolean): Listing<IAM, State> => ({
  operations: /Role(?!Polic)|ListRolePolicies|ListAttachedRolePolicies/,
  list: async ({ all }) =>
    (await all("ListRoles", "Roles"))
      .filter((role) => isLinked(role) === linked)
      .map(({ RoleName, Arn }) => ({ id: linked ? Arn : RoleName, name: RoleName })),
  describe: async ({ all }, { name }) => ({ tags: await all("ListRoleTags", "Tags", { RoleName: name }) }),
});

export const roleInventory: Inventory<IAM, State> = {
  Role: roles(false),
  ServiceLinkedRole: roles(true),
  RolePolicy: {
    of: "Role",
    operations: /^(Put|Get|List|Delete)RolePolic/,
    list: async ({ all }, { name }) =>
      (await all("ListRolePolicies", "PolicyNames", { RoleName: name })).map((id) => ({ id })),
  },
  RolePolicyAttachment: attachmentsOf("Role"),
  InstanceProfile: {
    operations: /InstanceProfile/,
    list: async ({ all }) =>
      (await all("ListInstanceProfiles", "InstanceProfiles")).map(({ InstanceProfileName, Tags }) => ({
        id: InstanceProfileName,
        tags: Tags,
      })),
  },
};

/** moto finds a role only by the very letters of its name. */
function named<Input extends { RoleName: string | undefined }>(input: Input, { state }: Context<IAM, State>): Input {
  return { ...input, RoleName: state.roleNames.get(input.RoleName?.toLowerCase() ?? "") ?? input.RoleName };
}

function trustPolicy(document: string | undefined): string {
  try {
    JSON.parse(document ?? "");
  } catch {
    throw new AwsError("MalformedPolicyDocumentException", "This policy contains invalid Json");
  }
  return stored(document);
}

export const roleMends: Mends<IAM, State> = {
  // moto takes a name that differs only in case, and any text as the trust policy.
  async CreateRole(input, { moto, state }) {
    const { RoleName = "" } = input;
    if (state.roleNames.has(RoleName.toLowerCase()))
      throw new AwsError("EntityAlreadyExistsException", `Role with name ${RoleName} already exists.`);
    const made = await moto.createRole({
      ...input,
      AssumeRolePolicyDocument: trustPolicy(input.AssumeRolePolicyDocument),
    });
    state.roleNames.set(RoleName.toLowerCase(), RoleName);
    return made;
  },
  async DeleteRole(input, context) {
    await context.moto.deleteRole(named(input, context));
    context.state.roleNames.delete(input.RoleName?.toLowerCase() ?? "");
    return {};
  },
  GetRole: (input, context) => context.moto.getRole(named(input, context)),
  GetRolePolicy: (input, context) => context.moto.getRolePolicy(named(input, context)),
  DeleteRolePolicy: (input, context) => context.moto.deleteRolePolicy(named(input, context)),
  ListAttachedRolePolicies: (input, context) => context.moto.listAttachedRolePolicies(named(input, context)),
  AttachRolePolicy: (input, context) => context.moto.attachRolePolicy(named(input, context)),
  DetachRolePolicy: (input, context) => context.moto.detachRolePolicy(named(input, context)),
  AddRoleToInstanceProfile: (input, context) => context.moto.addRoleToInstanceProfile(named(input, context)),
  PutRolePolicy: (input, context) =>
    context.moto.putRolePolicy({ ...named(input, context), PolicyDocument: stored(input.PolicyDocument) }),
  UpdateAssumeRolePolicy: (input, { moto }) =>
    moto.updateAssumeRolePolicy({ ...input, PolicyDocument: trustPolicy(input.PolicyDocument) }),
  // moto clears a description that the request leaves out.
  UpdateRole: async (input, { moto }) =>
    moto.updateRole({ Description: (await moto.getRole({ RoleName: input.RoleName })).Role?.Description, ...input }),
  // moto lists what AWS gives only for a single role or profile.
  async ListRoles(input, { moto }) {
    const page = await moto.listRoles(input);
    return { ...page, Roles: page.Roles?.map(({ Tags, PermissionsBoundary, RoleLastUsed, ...role }) => role) };
  },
  async ListInstanceProfiles(input, { moto }) {
    const page = await moto.listInstanceProfiles(input);
    return { ...page, InstanceProfiles: page.InstanceProfiles?.map(({ Tags, ...profile }) => profile) };
  },
  // moto crashes on a role that the profile does not have.
  async RemoveRoleFromInstanceProfile(input, { moto }) {
    const { InstanceProfile } = await moto.getInstanceProfile({ InstanceProfileName: input.InstanceProfileName });
    if (!InstanceProfile?.Roles?.some(({ RoleName }) => RoleName === input.RoleName))
      throw new AwsError("NoSuchEntityException", `The role ${input.RoleName ?? ""} is not in the instance profile.`);
    return moto.removeRoleFromInstanceProfile(input);
  },
};
