/** A service that is pinned to a revision stays on it when its TaskDefinition is edited, which is easy to miss. */
import type { Context, Sides } from "@hawser/binding";
import { asText, type ManagedObject } from "@hawser/runtime";
import { familyArnOf, parseTaskDefinition, sameRevision } from "../../revisions.ts";
import type { Types } from "./hooks.ts";

const arnOf = ({ status }: ManagedObject): string => asText(status?.atProvider?.arn) ?? "";
const familyOf = (object: ManagedObject): string => familyArnOf(arnOf(object));
const revisionOf = (name: string): number => parseTaskDefinition(name).revision ?? 0;

/** The revision that a TaskDefinition object has moved on to. One that anyone else registered is no news. */
export async function revisionNotFollowed(
  { peers, spec }: Context<Types>,
  { taskDefinition: running, serviceArn }: Types["resource"],
): Promise<string | undefined> {
  if (running === undefined || !sameRevision(spec.taskDefinition ?? "", running)) return undefined;
  const held = (await peers("TaskDefinition", { index: familyOf, key: familyArnOf(running) })).map(arnOf);
  const [newest] = held.toSorted((a, b) => revisionOf(b) - revisionOf(a));
  if (newest === undefined || held.includes(running) || revisionOf(newest) < revisionOf(running)) return undefined;
  // A reference either follows by itself or gets the warning that every outdated reference gets.
  const [self] = await peers("Service", { index: arnOf, key: serviceArn ?? "" });
  return self?.spec.forProvider.taskDefinitionRef ? undefined : newest;
}

export function warnOfRevisionNotFollowed({ resource }: Sides<Types>): string[] {
  const { taskDefinition: running = "", revisionNotFollowed: newer } = resource;
  if (newer === undefined) return [];
  const { family } = parseTaskDefinition(newer);
  return [
    `taskDefinition is pinned to ${family}:${revisionOf(running)}, but its TaskDefinition is now at ` +
      `${family}:${revisionOf(newer)}. To follow it, set taskDefinition to "${family}", ` +
      "or use a taskDefinitionRef with policy.resolve Always",
  ];
}
