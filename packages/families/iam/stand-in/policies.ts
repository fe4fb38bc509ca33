import type { IAM } from "@aws-sdk/client-iam";
import { AwsError, type Context, type Inventory, type Listing, type Mends, respellPolicy } from "@hawser/stand-in";

/** A document as AWS keeps it. moto keeps what it was given, and takes white space before it. */
export function stored(document = ""): string {
  if (!document.startsWith("{"))
    throw new AwsError("MalformedPolicyDocumentException", "The policy failed legacy parsing");
  return respellPolicy(document);
}

export const policyInventory: Inventory<IAM, unknown> = {
  Policy: {
    operations: /^(Create|Get|List|Tag|Untag|Delete)Polic/,
    list: async ({ all }) =>
      (await all("ListPolicies", "Policies", { Scope: "Local" })).map(({ PolicyName, Arn }) => ({
        id: PolicyName,
        arn: Arn,
      })),
    describe: async ({ all }, { arn }) => ({ tags: await all("ListPolicyTags", "Tags", { PolicyArn: arn }) }),
  },
};

export const attachmentsOf = (noun: "Role" | "User" | "Group"): Listing<IAM, unknown> => ({
  of: noun,
  operations: new RegExp(`(Attach|Detach|Attached)${noun}Polic`),
  async list({ all }, { name }) {
    const policies = await all(`ListAttached${noun}Policies`, "AttachedPolicies", { [`${noun}Name`]: name } as never);
    return policies.map(({ PolicyArn = "" }) => ({ id: `${name}/${PolicyArn}`, arn: PolicyArn }));
  },
});

async function isUsed({ moto }: Context<IAM, unknown>, PolicyArn: string | undefined): Promise<boolean> {
  const { PolicyRoles = [], PolicyUsers = [], PolicyGroups = [] } = await moto.listEntitiesForPolicy({ PolicyArn });
  return PolicyRoles.length + PolicyUsers.length + PolicyGroups.length > 0;
}

export const policyMends: Mends<IAM, unknown> = {
  // moto takes a name that differs only in case, or under another path.
  async CreatePolicy(input, { moto, all }) {
    const name = input.PolicyName ?? "";
    const others = await all("ListPolicies", "Policies", { Scope: "Local" });
    if (others.some(({ PolicyName }) => PolicyName?.toLowerCase() === name.toLowerCase()))
      throw new AwsError("EntityAlreadyExistsException", `A policy called ${name} already exists.`);
    return moto.createPolicy({ ...input, PolicyDocument: stored(input.PolicyDocument) });
  },
  CreatePolicyVersion: (input, { moto }) =>
    moto.createPolicyVersion({ ...input, PolicyDocument: stored(input.PolicyDocument) }),
  // moto deletes a policy that is attached, or that has other versions.
  async DeletePolicy(input, context) {
    const versions = await context.all("ListPolicyVersions", "Versions", input);
    if (await isUsed(context, input.PolicyArn))
      throw new AwsError("DeleteConflictException", "Cannot delete a policy attached to entities.");
    if (versions.length > 1) throw new AwsError("DeleteConflictException", "This policy has more than one version.");
    return context.moto.deletePolicy(input);
  },
};
