/** A scheduled action works by changing its target's bounds. Repairing that as drift would undo it at the next poll. */
import type { ScheduledAction } from "@aws-sdk/client-application-auto-scaling";
import type { Comparator, Context, ResourceContext, Sides } from "@hawser/binding";
import type { TargetTypes as Types } from "../../../generated/target.types.ts";
import { actionsOf, policiesOf } from "./dependents.ts";

const MEMBERS = { minCapacity: "MinCapacity", maxCapacity: "MaxCapacity" } as const;
const BOUNDS = ["minCapacity", "maxCapacity"] as const;
type Bound = (typeof BOUNDS)[number];

/** With what accounts for each bound that is not as `forProvider` has it. */
type Target = Types["resource"] & { movers?: Partial<Record<Bound, string | undefined>> };

const recurs = ({ Schedule = "", EndTime }: ScheduledAction): boolean =>
  !Schedule.startsWith("at(") && (EndTime === undefined || EndTime.getTime() > Date.now());

async function moverOf(bound: Bound, context: ResourceContext<Types>): Promise<string | undefined> {
  const { resource, forProvider } = context;
  const [want, have] = [forProvider[bound], resource[MEMBERS[bound]] ?? 0];
  if (want === undefined || want === have) return undefined;
  // One that recurs may have been edited since it last ran, so its present value need not be the target's.
  const action = (await actionsOf(context)).find((each) => {
    const value = each.ScalableTargetAction?.[MEMBERS[bound]];
    return (
      value === have || (value !== undefined && recurs(each) && !resource.SuspendedState?.ScheduledScalingSuspended)
    );
  });
  if (action) return `scheduled action ${action.ScheduledActionName ?? ""}`;
  if (bound === "minCapacity" || have < want) return undefined;
  const policy = (await policiesOf(context)).find(
    ({ PredictiveScalingPolicyConfiguration: forecast }) =>
      forecast?.Mode === "ForecastAndScale" && forecast.MaxCapacityBreachBehavior === "IncreaseMaxCapacity",
  );
  return policy && `policy ${policy.PolicyName ?? ""}`;
}

export async function readWithMovers(
  context: Context<Types>,
  _id: string,
  standard: () => Promise<Target | undefined>,
): Promise<Target | undefined> {
  const resource = await standard();
  if (!resource) return undefined;
  const movers: Target["movers"] = {};
  for (const bound of BOUNDS) movers[bound] = await moverOf(bound, { ...context, resource });
  return { ...resource, movers };
}

const moverIn = ({ movers }: Target, bound: Bound): string | undefined => movers?.[bound];

/** An edit of the spec is still sent, once. */
export const sameUnlessMoved =
  (bound: Bound): Comparator<Types> =>
  (want, have, { strict, resource }) =>
    want === have || (!strict && moverIn(resource, bound) !== undefined);

export const movedBounds = ({ resource }: Sides<Types>): string[] =>
  BOUNDS.flatMap((bound) => {
    const mover = moverIn(resource, bound);
    if (mover === undefined) return [];
    const value = String(resource[MEMBERS[bound]]);
    return `${bound} is left at ${value}, since ${mover} changes it. Move it to initProvider to end this warning`;
  });
