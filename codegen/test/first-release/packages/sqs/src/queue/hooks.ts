import { AwsError } from "@hawser/aws";
import type { Hooks } from "@hawser/binding";
import type { QueueTypes } from "../../generated/queue.types.ts";

export type Types = QueueTypes;

export const urlOfName: Hooks<Types>["candidates"] = async ({ call }, QueueName) => {
  try {
    const { QueueUrl } = await call("GetQueueUrl", { QueueName });
    return QueueUrl ? [QueueUrl] : [];
  } catch (error) {
    if (error instanceof AwsError && error.code === "QueueDoesNotExist") return [];
    throw error;
  }
};

/** A name made from the token is the same on every attempt. */
export const withName: Hooks<Types>["beforeCreate"] = (spec, { token }) => ({
  ...spec,
  name: spec.name ?? `${spec.namePrefix ?? "hawser-"}${token}${spec.fifoQueue ? ".fifo" : ""}`,
});
