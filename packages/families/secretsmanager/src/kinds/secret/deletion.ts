import type { ResourceContext } from "@hawser/binding";
import { type DeleteEffects, type Fields, Refusal } from "@hawser/runtime";
import type { SecretTypes } from "../../../generated/secret.types.ts";
import { removeReplicas } from "./replicas.ts";

type Spec = SecretTypes["parameters"];

const windowOf = ({ recoveryWindowInDays = 30 }: Spec): number => recoveryWindowInDays;

export function windowProblem(spec: Spec): string | undefined {
  const days = windowOf(spec);
  const isAllowed = days === 0 || (Number.isInteger(days) && days >= 7 && days <= 30);
  return isAllowed ? undefined : `recoveryWindowInDays is ${days}, and must be 0, or from 7 to 30`;
}

export function checkWindow(spec: Spec): Spec {
  const problem = windowProblem(spec);
  if (problem !== undefined) throw new Refusal(problem);
  return spec;
}

export async function prepareDelete(context: ResourceContext<SecretTypes>): Promise<Fields> {
  // First, so that a delete which AWS would refuse costs no replica.
  const days = windowOf(checkWindow(context.spec));
  await removeReplicas(context, context.resource.ReplicationStatus ?? []);
  return days === 0 ? { ForceDeleteWithoutRecovery: true } : { RecoveryWindowInDays: days };
}

export function deleteEffects({ spec, resource }: ResourceContext<SecretTypes>): DeleteEffects {
  const days = windowOf(spec);
  const regions = (resource.ReplicationStatus ?? []).map(({ Region }) => Region).join(", ");
  return {
    loses: "every version of its value",
    remarks: [
      days === 0 ? "It cannot be restored" : `It can be restored for ${days} days, and keeps its name until then`,
      ...(regions ? [`Its replicas in ${regions} are deleted at once`] : []),
    ],
  };
}
