/** What metric and composite alarms have in common. */
import { AwsError, undefinedOn } from "@hawser/aws";
import { byIds, type Context, nameAsIdentifier, type PassingRefusal, type ResourceContext } from "@hawser/binding";
import { asText, AwaitingDeletions, type Fields, Refusal } from "@hawser/runtime";
import type { CompositeAlarmTypes } from "../generated/composite-alarm.types.ts";
import type { MetricAlarmTypes } from "../generated/metric-alarm.types.ts";
import { dropEmptyLists } from "./puts.ts";

/** The calls and members that these hooks use are the same for both kinds. */
interface AlarmTypes {
  parameters: object;
  observation: object;
  resource: Pick<MetricAlarmTypes["resource"], "AlarmName" | "ActionsEnabled" | "ActionConfiguration">;
  path: string;
  operations: Pick<CompositeAlarmTypes["operations"], "DescribeAlarms">;
}

/** The SDK's name for what AWS sends as `ValidationError`. */
export const INVALID = "ValidationException";

export const alarmName = nameAsIdentifier("AlarmName", { sentAs: ["AlarmNames"] });

export const alarmsByName = byIds("AlarmNames", 100);

/** For a composite alarm that `awaitParents` could not see. */
export const stillInUse: PassingRefusal = {
  code: INVALID,
  message: /composite alarm\(s\) depending/,
  for: "the composite alarms that use it, in a rule or as a suppressor, to let go of it",
};

/**
 * All types of alarm share one set of names, while a read sees only its own type. The create is a put, and may have
 * waited long for its turn, so this is the last moment at which to see whose alarm it would replace.
 */
export async function checkNameIsFree({ call }: Pick<Context<AlarmTypes>, "call">, request: Fields): Promise<void> {
  const name = asText(request.AlarmName) ?? "";
  const older = ["MetricAlarm", "CompositeAlarm"] as const;
  // Not every partition has log alarms.
  const { MetricAlarms, CompositeAlarms, LogAlarms } =
    (await undefinedOn(INVALID, call("DescribeAlarms", { AlarmNames: [name], AlarmTypes: [...older, "LogAlarm"] }))) ??
    (await call("DescribeAlarms", { AlarmNames: [name], AlarmTypes: [...older] }));
  const byType = Object.entries({ metric: MetricAlarms, composite: CompositeAlarms, log: LogAlarms });
  const [type] = byType.find(([, alarms]) => alarms?.some(({ AlarmName }) => AlarmName === name)) ?? [];
  if (type !== undefined) throw new Refusal(`a ${type} alarm is already named ${name}, and a create would replace it`);
}

export function completeUpdate({ request, resource }: { request: Fields; resource: AlarmTypes["resource"] }): void {
  // Left out, this would turn on the actions that somebody has turned off.
  request.ActionsEnabled ??= resource.ActionsEnabled;
  // The API has no field for it, and an edit must not clear it.
  request.ActionConfiguration = resource.ActionConfiguration;
  dropEmptyLists(request);
}

/** AWS deletes no alarm that a composite alarm's rule names, and does not say whose rule it is. */
export async function awaitParents({
  list,
  resource,
}: Pick<ResourceContext<AlarmTypes>, "list" | "resource">): Promise<Fields> {
  const parents = await list("DescribeAlarms", "CompositeAlarms", { ParentsOfAlarmName: resource.AlarmName }).catch(
    (error: unknown) => {
      // A policy that allows only some alarms shows no composite ones, and AWS still judges the delete.
      if (error instanceof AwsError && error.class === "denied") return [];
      throw error;
    },
  );
  const names = parents.flatMap(({ AlarmName }) => AlarmName ?? []).sort();
  if (names.length === 0) return {};
  throw new AwaitingDeletions(
    `these composite alarms to be deleted, or to drop it from their rules: ${names.join(", ")}`,
    names.map((name) => ({ kind: "CompositeAlarm", name })),
  );
}
