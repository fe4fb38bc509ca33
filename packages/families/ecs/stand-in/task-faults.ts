import type { EcsState } from "./state.ts";
import { findRevision } from "./task-definitions.ts";

/** A task must fit every member that is given. */
export interface TaskMatch {
  /** The image of any of its containers. */
  image?: string;
  /** An ARN, a `family:revision`, or a family for all its revisions. */
  taskDefinition?: string;
}

export interface TaskFault extends TaskMatch {
  account?: string;
  region?: string;
}

export function tasksFail({ scope, revisions }: EcsState, reference = ""): boolean {
  const revision = findRevision(revisions, reference);
  if (revision === undefined) return false;
  const { arn, family, number, definition } = revision;
  const { account, region } = scope;
  const faults = account.options.taskFaults as Set<TaskFault> | undefined;
  return [...(faults ?? [])].some(
    (fault) =>
      (fault.account ?? account.id) === account.id &&
      (fault.region ?? region) === region &&
      [undefined, arn, family, `${family}:${number}`].includes(fault.taskDefinition) &&
      (fault.image === undefined || definition.containerDefinitions?.some(({ image }) => image === fault.image)),
  );
}
