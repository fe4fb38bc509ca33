/**
 * A role's policies can be listed in its Role, or each be an object of its own. Where both are so, the policy is its own
 * object's: the Role neither changes nor removes it, and takes it over when that object is deleted.
 */
import { type Context, holdsResource, type KindTypes } from "@hawser/binding";
import { accountOfPeer, asFields, asList, asText, externalNameOf } from "@hawser/runtime";
import { type ManagedObject, peerRecord } from "@hawser/runtime";

type Peers = Pick<Context<KindTypes>, "peers" | "account">;

/** By the kind of their objects: the names of inline policies and the ARNs of attached ones, in lower case. */
export interface HeldPolicies {
  RolePolicy: string[];
  RolePolicyAttachment: string[];
}

/** The record comes first, since an edit of the spec does not move a resource. */
function placeOf(object: ManagedObject, field: string): string | undefined {
  const { place, attempt } = peerRecord(object) ?? {};
  const { forProvider, initProvider } = object.spec;
  return asText((place ?? attempt?.place)?.[field] ?? forProvider[field] ?? initProvider?.[field])?.toLowerCase();
}

const roleOf = (object: ManagedObject): string | undefined => placeOf(object, "role");

const nameOf = (object: ManagedObject): string | undefined =>
  (peerRecord(object)?.id ?? externalNameOf(object))?.toLowerCase();

async function inAccount({ account }: Peers, objects: ManagedObject[]): Promise<ManagedObject[]> {
  const holders = objects.filter(holdsResource);
  const ours = holders.some(accountOfPeer) ? await account() : undefined;
  return holders.filter((object) => (accountOfPeer(object) ?? ours) === ours);
}

export async function policiesHeldByObjects(context: Peers, role: string): Promise<HeldPolicies> {
  const held = async (kind: string, pick: (object: ManagedObject) => string | undefined): Promise<string[]> => {
    const objects = await context.peers(kind, { index: roleOf, key: role.toLowerCase() });
    return (await inAccount(context, objects)).flatMap((object) => pick(object) ?? []).sort();
  };
  return {
    RolePolicy: await held("RolePolicy", nameOf),
    RolePolicyAttachment: await held("RolePolicyAttachment", (object) => placeOf(object, "policyArn")),
  };
}

/** Whether a Role would put the policy back. Removing it would then only interrupt the role's access. */
export async function isListedByRole(
  context: Peers,
  role: string,
  field: "inlinePolicy" | "managedPolicyArns",
  policy: string,
): Promise<boolean> {
  const roles = await inAccount(context, await context.peers("Role", { index: nameOf, key: role.toLowerCase() }));
  const updates = ({ spec }: ManagedObject): boolean =>
    spec.managementPolicies?.some((each) => each === "*" || each === "Update") ?? true;
  return roles
    .filter((object) => object.metadata.deletionTimestamp === undefined && updates(object))
    .flatMap(({ spec }) => asList(spec.forProvider[field]))
    .some((item) => asText(asFields(item).name ?? item)?.toLowerCase() === policy.toLowerCase());
}
