import { defineKind, exact, type FieldDefinition, templatedIdentifier } from "@hawser/binding";
import type { ScheduledActionTypes as Types } from "../../../generated/scheduled-action.types.ts";
import family from "../../family.ts";
import { itsTarget, sameNumber, TARGET_KEY } from "../../under-target.ts";

/** An update keeps whatever it leaves out, but for these, which it clears. */
const keepsTimes: FieldDefinition<Types> = { sendWith: ["startTime", "endTime"] };

const secondOf = (time: unknown): number => Math.floor(Date.parse(String(time)) / 1000);

const time = (member: string, other: Types["path"]): FieldDefinition<Types> => ({
  sendWith: [other],
  same: exact((want: unknown, have: unknown) => secondOf(want) === secondOf(have)),
  remove: ({ request }) => Object.assign(request, { [member]: undefined }),
});

export default defineKind<Types>(family, "ScheduledAction", {
  // Upstream's name lacks the dimension, and its parts may hold hyphens themselves, so the spec says which is meant.
  externalName: templatedIdentifier({
    within: ["name", ...TARGET_KEY],
    render: ({ name, serviceNamespace, resourceId }) => [name, serviceNamespace, resourceId].join("-"),
    parse: () => undefined,
  }),
  create: "PutScheduledAction",
  read: "DescribeScheduledActions",
  pickFrom: "ScheduledActions",
  update: "PutScheduledAction",
  delete: "DeleteScheduledAction",
  waitsOn: [itsTarget],
  fields: {
    arn: { read: "ScheduledActionARN" },
    name: { sdk: "ScheduledActionName", sentAs: ["ScheduledActionNames"], read: "ScheduledActionName" },
    schedule: keepsTimes,
    timezone: { ...keepsTimes, default: "UTC" },
    startTime: time("StartTime", "endTime"),
    endTime: time("EndTime", "startTime"),
    scalableTargetAction: keepsTimes,
    "scalableTargetAction.minCapacity": { same: sameNumber },
    "scalableTargetAction.maxCapacity": { same: sameNumber },
  },
});
