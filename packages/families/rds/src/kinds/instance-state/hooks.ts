import type { Context, UpdateContext } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { InstanceStateTypes as Types } from "../../../generated/instance-state.types.ts";

/** The only statuses that an instance can be started or stopped from. */
export const AT_REST = ["available", "stopped"];

function operationFor(state: string | undefined): "StartDBInstance" | "StopDBInstance" {
  if (state === "available") return "StartDBInstance";
  if (state === "stopped") return "StopDBInstance";
  throw new Refusal(`state must be "available" or "stopped", not "${state ?? ""}"`);
}

/** AWS refuses to start a running instance or to stop a stopped one. A busy one is switched later, as drift. */
export async function switchUnlessThere({ call, place, spec }: Context<Types>): Promise<object> {
  const operation = operationFor(spec.state);
  const instance = { DBInstanceIdentifier: place.identifier };
  const status = (await call("DescribeDBInstances", instance)).DBInstances?.[0]?.DBInstanceStatus ?? "";
  return AT_REST.includes(status) && status !== spec.state ? call(operation, instance) : {};
}

export async function startOrStop({ call, place, want }: UpdateContext<Types>): Promise<void> {
  await call(operationFor(want.state), { DBInstanceIdentifier: place.identifier });
}
