import { defineKind } from "@hawser/binding";
import type { QueuePolicyTypes } from "../../../generated/queue-policy.types.ts";
import family from "../../family.ts";
import { queueSetting } from "../../queue-setting.ts";

export default defineKind<QueuePolicyTypes>(family, "QueuePolicy", queueSetting("policy"));
