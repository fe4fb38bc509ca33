import { undefinedOn } from "@hawser/aws";
import type { Context, Hooks } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { QueueTypes } from "../../../generated/queue.types.ts";
import { isUrl, urlOf } from "../../queue-url.ts";
import { checkEncryption } from "./encryption.ts";
import { holdersOf } from "./setting-objects.ts";

type QueueHooks = Required<Hooks<QueueTypes>>;

const NAME = /^([\w-]{1,80}|[\w-]{1,75}\.fifo)$/;

async function urlOfName({ call }: Context<QueueTypes>, QueueName: string): Promise<string | undefined> {
  if (!NAME.test(QueueName)) return undefined;
  return (await undefinedOn("QueueDoesNotExist", call("GetQueueUrl", { QueueName })))?.QueueUrl;
}

/** `id` is a URL, an ARN or a name. */
export const readQueue: QueueHooks["read"] = async (context, id, standard) => {
  const url = isUrl(urlOf(id)) ? id : await urlOfName(context, id);
  if (url === undefined) return undefined;
  const QueueUrl = urlOf(url);
  const queue = await standard({ QueueUrl });
  if (!queue) return undefined;
  // AWS reports the period only beside a key, and provider-upjet-aws writes its default into every spec.
  const Attributes = { KmsDataKeyReusePeriodSeconds: "300", ...queue.Attributes };
  return { ...queue, QueueUrl, Attributes, holders: await holdersOf(context, QueueUrl) };
};

/** A generated name comes from the token, so a create that is repeated cannot make a second queue. */
export const withName: QueueHooks["beforeCreate"] = (parameters, { token }) => {
  const { fifoQueue = false, name = `hawser-${token.slice(0, 26)}${fifoQueue ? ".fifo" : ""}` } = parameters;
  checkEncryption(parameters);
  if (fifoQueue !== name.endsWith(".fifo"))
    throw new Refusal("name must end in .fifo if, and only if, fifoQueue is true");
  const fifoOnly = (["contentBasedDeduplication", "deduplicationScope", "fifoThroughputLimit"] as const).find(
    (field) => parameters[field],
  );
  if (fifoOnly && !fifoQueue) throw new Refusal(`${fifoOnly} needs fifoQueue to be true`);
  return { ...parameters, name };
};

export const lostMessages: QueueHooks["deleteEffects"] = ({ resource: { Attributes = {} } }) => {
  const count = Object.entries(Attributes)
    .filter(([name]) => name.startsWith("ApproximateNumberOfMessages"))
    .reduce((sum, [, value]) => sum + Number(value), 0);
  return { loses: `its messages (about ${count} now)` };
};
