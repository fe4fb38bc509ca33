import { defineKind, exact, isEmpty } from "@hawser/binding";
import { asText } from "@hawser/runtime";
import type { CompositeAlarmTypes } from "../../../generated/composite-alarm.types.ts";
import {
  alarmName,
  alarmsByName,
  awaitParents,
  checkNameIsFree,
  completeUpdate,
  INVALID,
  stillInUse,
} from "../../alarms.ts";
import family from "../../family.ts";
import { dropEmptyLists } from "../../puts.ts";

/** AWS refuses a rule with blanks around it, and a block of text in YAML ends in a newline. */
const trimmed = (rule: unknown): string => asText(rule)?.trim() ?? "";

export default defineKind<CompositeAlarmTypes>(family, "CompositeAlarm", {
  externalName: alarmName,
  sharesWith: ["MetricAlarm"],
  create: "PutCompositeAlarm",
  read: "DescribeAlarms",
  readWith: { AlarmTypes: ["CompositeAlarm"], MaxRecords: 100 },
  pickFrom: "CompositeAlarms",
  bulk: alarmsByName,
  update: "PutCompositeAlarm",
  delete: "DeleteAlarms",
  // A rule names its alarms with no reference, so they may be made at the same time.
  waitsOn: [stillInUse, { code: INVALID, message: /do(es)? not exist/, for: "the alarms that it names" }],
  fields: {
    actionsEnabled: { default: true },
    actionsSuppressor: { sdk: ".", decode: (block: object) => (isEmpty(block) ? undefined : block) },
    "actionsSuppressor.alarm": { sdk: "ActionsSuppressor" },
    "actionsSuppressor.extensionPeriod": { sdk: "ActionsSuppressorExtensionPeriod", default: 0 },
    "actionsSuppressor.waitPeriod": { sdk: "ActionsSuppressorWaitPeriod", default: 0 },
    alarmRule: { encode: trimmed, same: exact((want: unknown, have: unknown) => trimmed(want) === trimmed(have)) },
    arn: { sdk: "AlarmArn" },
  },
  hooks: {
    async create(context, standard) {
      dropEmptyLists(context.request);
      await checkNameIsFree(context, context.request);
      return standard();
    },
    beforeUpdate: completeUpdate,
    beforeDelete: awaitParents,
  },
});
