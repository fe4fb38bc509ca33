/** A policy with a `resourceArn` belongs to one log group. It has no name, so that ARN is its id. */
import type { ResourcePolicy } from "@aws-sdk/client-cloudwatch-logs";
import { undefinedOn } from "@hawser/aws";
import { type Context, type Hooks, samePolicy } from "@hawser/binding";
import { asText, Refusal } from "@hawser/runtime";
import type { ResourcePolicyTypes as Types } from "../../../generated/resource-policy.types.ts";

async function policyOf({ list }: Context<Types>, resourceArn: string): Promise<ResourcePolicy | undefined> {
  const listing = list("DescribeResourcePolicies", "resourcePolicies", { resourceArn, policyScope: "RESOURCE" });
  const all = await undefinedOn("ResourceNotFoundException", listing);
  return all?.find((policy) => policy.resourceArn === resourceArn);
}

export const groupPolicyHooks: Hooks<Types> = {
  async read(context, id, standard) {
    const { resourceArn } = context.place;
    if (resourceArn === undefined) return standard();
    const policy = await policyOf(context, resourceArn);
    // Asked for by the object's name, only its text shows that the policy came from this object.
    const isMeant = id === resourceArn || samePolicy(context.spec.policyDocument, policy?.policyDocument);
    return policy && isMeant ? { ...policy, policyName: resourceArn } : undefined;
  },

  async create(context, standard) {
    const { resourceArn } = context.place;
    if (resourceArn === undefined && asText(context.request.policyName)?.startsWith("arn:"))
      throw new Refusal("the external name is an ARN, so it means a log group's policy: set resourceArn to it too");
    if (resourceArn === undefined) return standard();
    if (await policyOf(context, resourceArn)) {
      throw new Refusal(
        "the log group has a policy that this object did not create, and can have only one. " +
          `To take it over, set the annotation crossplane.io/external-name to ${resourceArn}`,
      );
    }
    await context.call("PutResourcePolicy", { resourceArn, policyDocument: asText(context.request.policyDocument) });
    return { resourcePolicy: { policyName: resourceArn } };
  },

  async update({ call, place: { resourceArn }, request, resource }, standard) {
    if (resourceArn === undefined) return standard();
    const policyDocument = asText(request.policyDocument);
    await call("PutResourcePolicy", { resourceArn, policyDocument, expectedRevisionId: resource.revisionId });
  },

  async delete({ call, place: { resourceArn }, resource }, standard) {
    if (resourceArn === undefined) return standard();
    await call("DeleteResourcePolicy", { resourceArn, expectedRevisionId: resource.revisionId });
  },
};
