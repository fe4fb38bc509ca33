import { defineKind } from "@hawser/binding";
import type { QueueRedriveAllowPolicyTypes } from "../../../generated/queue-redrive-allow-policy.types.ts";
import family from "../../family.ts";
import { queueSetting } from "../../queue-setting.ts";

export default defineKind<QueueRedriveAllowPolicyTypes>(
  family,
  "QueueRedriveAllowPolicy",
  queueSetting("redriveAllowPolicy"),
);
