/** A Role's two lists of policies. One that is set is exclusive, but for the policies that have objects of their own. */
import { canonicalPolicy, exact, type FieldDefinition, type Hooks, sendEach } from "@hawser/binding";
import type { ResourceContext, Sides, UpdateContext } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { RoleParameters, RoleTypes } from "../../../generated/role.types.ts";
import { compactPolicy } from "../../documents.ts";
import { unlessGone } from "../../errors.ts";
import { type HeldPolicies, policiesHeldByObjects } from "../../role-policies.ts";

export type Types = RoleTypes & { resource: { heldByObjects?: HeldPolicies } };

type Lists = Pick<RoleParameters, "inlinePolicy" | "managedPolicyArns">;

/** An inline policy, or with no document the ARN of an attached one. */
interface Policy {
  name: string;
  document?: string;
}

export interface PolicyList {
  field: keyof Lists;
  /** The kind that manages one such policy by itself. */
  kind: keyof HeldPolicies;
  policiesIn: (lists: Lists) => Policy[];
  put: (context: ResourceContext<Types>, policy: Policy) => Promise<unknown>;
  remove: (context: ResourceContext<Types>, name: string) => Promise<unknown>;
}

export const inline: PolicyList = {
  field: "inlinePolicy",
  kind: "RolePolicy",
  // One empty entry is Terraform's way to ask for none.
  policiesIn: ({ inlinePolicy = [] }) =>
    inlinePolicy.flatMap(({ name, policy }) => (name && policy ? { name, document: policy } : [])),
  put: ({ call, resource: { RoleName } }, { name, document = "" }) =>
    call("PutRolePolicy", { RoleName, PolicyName: name, PolicyDocument: compactPolicy(document) }),
  remove: ({ call, resource: { RoleName } }, PolicyName) =>
    unlessGone(call("DeleteRolePolicy", { RoleName, PolicyName })),
};

export const attached: PolicyList = {
  field: "managedPolicyArns",
  kind: "RolePolicyAttachment",
  policiesIn: ({ managedPolicyArns = [] }) => managedPolicyArns.filter(Boolean).map((name) => ({ name })),
  put: ({ call, resource: { RoleName } }, { name }) => call("AttachRolePolicy", { RoleName, PolicyArn: name }),
  remove: ({ call, resource: { RoleName } }, PolicyArn) =>
    unlessGone(call("DetachRolePolicy", { RoleName, PolicyArn })),
};

export const withHeldPolicies: Hooks<Types>["read"] = async (context, name, standard) => {
  const role = await standard();
  return role && { ...role, heldByObjects: await policiesHeldByObjects(context, name) };
};

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const isHeld = ({ kind }: PolicyList, { heldByObjects }: Types["resource"], name: string): boolean =>
  heldByObjects?.[kind].includes(name.toLowerCase()) ?? false;

const isSame = (a: Policy, b: Policy): boolean =>
  sameName(a.name, b.name) && canonicalPolicy(a.document ?? "") === canonicalPolicy(b.document ?? "");

function changesOf(
  list: PolicyList,
  want: Lists,
  have: Lists,
  role: Types["resource"],
): Record<"put" | "remove", Policy[]> {
  const unheldIn = (lists: Lists): Policy[] => list.policiesIn(lists).filter(({ name }) => !isHeld(list, role, name));
  const [wanted, live] = [unheldIn(want), unheldIn(have)];
  return {
    put: wanted.filter((policy) => !live.some((old) => isSame(policy, old))),
    remove: live.filter((old) => !wanted.some(({ name }) => sameName(name, old.name))),
  };
}

const INCOMPLETE = "an entry of inlinePolicy needs both a name and a policy";

const isIncomplete = ({ inlinePolicy = [] }: Lists): boolean =>
  inlinePolicy.some(({ name, policy }) => !name !== !policy);

/** Removals come first, so that a swap fits within the role's quota. */
async function sendChanges(list: PolicyList, context: UpdateContext<Types>): Promise<void> {
  // A template that rendered no document must not have the policy removed.
  if (list === inline && isIncomplete(context.want)) throw new Refusal(INCOMPLETE);
  const wanted = list.policiesIn(context.want);
  const twice = wanted.find((a) => wanted.some((b) => sameName(a.name, b.name) && !isSame(a, b)));
  if (twice) throw new Refusal(`${list.field} has two policies named ${twice.name}`);
  const { put, remove } = changesOf(list, context.want, context.have, context.resource);
  const send = async (policies: Policy[]): Promise<void> => {
    for (const each of policies)
      await (remove.includes(each) ? list.remove(context, each.name) : list.put(context, each));
  };
  await sendEach([...remove, ...put], send, ({ name }) => name);
}

export const exclusive = (list: PolicyList): FieldDefinition<Types> => ({
  update: (context: UpdateContext<Types>) => sendChanges(list, context),
  sameList: exact((want: unknown, have: unknown, { resource }: Sides<Types>) => {
    const { put, remove } = changesOf(list, { [list.field]: want }, { [list.field]: have }, resource);
    return put.length + remove.length === 0;
  }),
  // provider-upjet-aws drops an empty list, so a role that it managed with one may have policies that are in use.
  frozen: ({ spec, neverSent }) =>
    neverSent && spec[list.field]?.length === 0
      ? "the list was empty when this object took the role over. To remove the role's policies, unset it and set it again"
      : undefined,
  remove: "keep",
  lateInit: false,
  neededForReady: true,
});

export function policyNotices({ spec, have, resource }: Sides<Types>): string[] {
  const notices = isIncomplete(spec) ? [INCOMPLETE] : [];
  for (const list of [inline, attached].filter(({ field }) => spec[field] !== undefined)) {
    const names = list.policiesIn(have).flatMap(({ name }) => (isHeld(list, resource, name) ? name : []));
    if (names.length > 0)
      notices.push(`${list.field} has no effect on what ${list.kind} objects manage: ${names.join(", ")}`);
  }
  return notices;
}
