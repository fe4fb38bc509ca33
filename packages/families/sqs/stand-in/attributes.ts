/** Where moto's attributes of a queue differ from AWS's. */
import type { QueueAttributeName, SQS } from "@aws-sdk/client-sqs";
import { AwsError, type Context, respellPolicy, type Wait } from "@hawser/stand-in";

export type Attributes = Partial<Record<QueueAttributeName, string>>;

/** Each map is by a queue's name. */
export class State {
  /** moto never returns a RedriveAllowPolicy, and takes a dead-letter queue only by an ARN that an example cannot know. */
  redrive = new Map<string, Attributes>();
  /** What reads still show after a change. */
  stale = new Map<string, { attributes: Attributes; lag: Wait }>();
  deleted = new Map<string, Wait>();
}

export type Sqs = Context<SQS, State>;

export const nameIn = (url = ""): string => url.split("/").pop() ?? "";

export async function attributesOf({ moto, state }: Sqs, name: string): Promise<Attributes> {
  const { Attributes } = await moto.getQueueAttributes({ QueueUrl: name, AttributeNames: ["All"] });
  const all = Object.entries({ ...Attributes, ...state.redrive.get(name) });
  return Object.fromEntries(all.filter(([, value]) => value !== ""));
}

const invalid = (name: string): AwsError =>
  new AwsError("InvalidAttributeValue", `Invalid value for the parameter ${name}.`);

function parse(name: string, text: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    throw invalid(name);
  }
}

const FIFO_ONLY = ["FifoQueue", "ContentBasedDeduplication", "DeduplicationScope", "FifoThroughputLimit"];
const RANGES = {
  DelaySeconds: [0, 900],
  KmsDataKeyReusePeriodSeconds: [60, 86_400],
  MaximumMessageSize: [1024, 1_048_576],
  MessageRetentionPeriod: [60, 1_209_600],
  ReceiveMessageWaitTimeSeconds: [0, 20],
  VisibilityTimeout: [0, 43_200],
} as const;

/** moto takes any number, FIFO attributes on a standard queue, and both kinds of encryption at once. */
function check(given: Attributes, isFifo: boolean): void {
  const unknown = FIFO_ONLY.find((name) => name in given && !isFifo);
  if (unknown) throw new AwsError("InvalidAttributeName", `Unknown Attribute ${unknown}.`);
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    const value = Number(given[name as QueueAttributeName] ?? least);
    if (!(value >= least && value <= most)) throw invalid(name);
  }
  if (given.KmsMasterKeyId && given.SqsManagedSseEnabled === "true")
    throw new AwsError("InvalidAttributeName", "Only one type of server-side encryption can be used at a time.");
}

/** The dead-letter queue is looked up by its name alone. */
async function storedRedrive({ all }: Sqs, text: string): Promise<string> {
  const { deadLetterTargetArn, maxReceiveCount = 10 } = parse("RedrivePolicy", text);
  const target = String(deadLetterTargetArn).split(":").pop();
  if (!(await all("ListQueues", "QueueUrls")).some((url) => nameIn(url) === target)) {
    const message = `Value ${text} for parameter RedrivePolicy is invalid. Reason: Dead letter target does not exist.`;
    throw new AwsError("InvalidParameterValue", message, 400);
  }
  return JSON.stringify({ deadLetterTargetArn, maxReceiveCount: Number(maxReceiveCount) });
}

/** Checks a write to a queue that has `current`, and divides it between moto and the state. */
export async function divide(
  sqs: Sqs,
  given: Attributes,
  current: Attributes = {},
): Promise<{ forMoto: Attributes; redrive: Attributes }> {
  check(given, (current.FifoQueue ?? given.FifoQueue) === "true");
  const { RedrivePolicy = current.RedrivePolicy, RedriveAllowPolicy = current.RedriveAllowPolicy, ...forMoto } = given;
  // moto drops the policy at any write that lacks it, and neither respells it nor gives it a Version.
  const policy = given.Policy ?? current.Policy;
  if (policy)
    forMoto.Policy = respellPolicy(
      JSON.stringify({ Version: "2008-10-17", ...parse("Policy", policy) }),
      sqs.partition,
    );
  // In moto, one kind of encryption does not end the other.
  if (given.KmsMasterKeyId) forMoto.SqsManagedSseEnabled = "false";
  if (given.SqsManagedSseEnabled === "true") forMoto.KmsMasterKeyId = "";
  const redrive = {
    RedrivePolicy: given.RedrivePolicy ? await storedRedrive(sqs, given.RedrivePolicy) : (RedrivePolicy ?? ""),
    RedriveAllowPolicy: RedriveAllowPolicy ? JSON.stringify(parse("RedriveAllowPolicy", RedriveAllowPolicy)) : "",
  };
  return { forMoto, redrive };
}
