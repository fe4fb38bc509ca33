import { defineKind } from "@hawser/binding";
import type { QueueRedrivePolicyTypes } from "../../../generated/queue-redrive-policy.types.ts";
import family from "../../family.ts";
import { queueSetting } from "../../queue-setting.ts";

export default defineKind<QueueRedrivePolicyTypes>(family, "QueueRedrivePolicy", queueSetting("redrivePolicy"));
