import * as sdk from "@aws-sdk/client-sqs";
import { AwsError, type Listing, motoService, page, Replay } from "@hawser/stand-in";
import { attributesOf, divide, nameIn, type Sqs, State } from "./attributes.ts";

/** moto's URLs have its own address. */
const urlOf = ({ region, account, partition }: Sqs, name: string): string =>
  `https://sqs.${region}.amazonaws.com${partition === "aws-cn" ? ".cn" : ""}/${account}/${name}`;

const namesIn = async ({ all }: Sqs): Promise<string[]> => (await all("ListQueues", "QueueUrls")).map(nameIn);

const setting = (attribute: sdk.QueueAttributeName): Listing<sdk.SQS, State> => ({
  of: "Queue",
  operations: /^(CreateQueue|SetQueueAttributes|(Add|Remove)Permission)$/,
  list: async (sqs, { id, name }) => ((await attributesOf(sqs, name))[attribute] ? [{ id, name }] : []),
});

export default motoService({
  name: "sqs",
  sdk,
  Client: sdk.SQS,
  notFound: "QueueDoesNotExist",
  State,
  inventory: {
    Queue: {
      list: async (sqs) => (await namesIn(sqs)).map((name) => ({ id: urlOf(sqs, name), name })),
      describe: async ({ moto }, { name }) => ({ tags: (await moto.listQueueTags({ QueueUrl: name })).Tags }),
    },
    QueuePolicy: setting("Policy"),
    QueueRedrivePolicy: setting("RedrivePolicy"),
    QueueRedriveAllowPolicy: setting("RedriveAllowPolicy"),
  },
  mends: {
    // moto frees a deleted queue's name at once, and replaces the tags of a namesake.
    async CreateQueue({ QueueName = "", Attributes = {}, tags }, sqs) {
      if (sqs.state.deleted.get(QueueName)?.isOver() === false)
        throw new AwsError("QueueDeletedRecently", "A queue of this name was deleted less than 60 seconds ago.");
      const { forMoto, redrive } = await divide(sqs, Attributes);
      const exists = (await namesIn(sqs)).includes(QueueName);
      await sqs.moto.createQueue({ QueueName, Attributes: forMoto, ...(!exists && { tags }) });
      const output = { QueueUrl: urlOf(sqs, QueueName) };
      if (exists) return new Replay(output);
      sqs.state.redrive.set(QueueName, redrive);
      return output;
    },
    async DeleteQueue(input, { moto, state, wait }) {
      await moto.deleteQueue(input);
      state.deleted.set(nameIn(input.QueueUrl), wait("queueNameBlocked"));
      state.stale.delete(nameIn(input.QueueUrl));
      return {};
    },
    // moto shows a change at once.
    async SetQueueAttributes({ QueueUrl, Attributes = {} }, sqs) {
      const name = nameIn(QueueUrl);
      const current = await attributesOf(sqs, name);
      const { forMoto, redrive } = await divide(sqs, Attributes, current);
      await sqs.moto.setQueueAttributes({ QueueUrl, Attributes: forMoto });
      sqs.state.redrive.set(name, redrive);
      if (sqs.state.stale.get(name)?.lag.isOver() !== false)
        sqs.state.stale.set(name, { attributes: current, lag: sqs.wait("queueAttributesStale") });
      return {};
    },
    // moto ignores the account in a URL.
    async GetQueueAttributes({ QueueUrl = "", AttributeNames = [] }, sqs) {
      if (QueueUrl.includes("/") && !QueueUrl.includes(`/${sqs.account}/`))
        throw new AwsError("QueueDoesNotExist", "The specified queue does not exist.");
      const stale = sqs.state.stale.get(nameIn(QueueUrl));
      const all = stale?.lag.isOver() === false ? stale.attributes : await attributesOf(sqs, nameIn(QueueUrl));
      const asked = Object.entries(all).filter(([name]) => AttributeNames.some((each) => [name, "All"].includes(each)));
      return asked.length > 0 ? { Attributes: Object.fromEntries(asked) } : {};
    },
    GetQueueUrl: async (input, sqs) => ({ QueueUrl: urlOf(sqs, nameIn((await sqs.moto.getQueueUrl(input)).QueueUrl)) }),
    // moto has no pages. AWS gives a token only to a request with MaxResults.
    async ListQueues({ QueueNamePrefix = "", MaxResults, NextToken }, sqs) {
      const names = (await namesIn(sqs)).filter((name) => name.startsWith(QueueNamePrefix));
      const sizes = { least: 1, most: 1000, usual: 1000, errorCode: "InvalidParameterValue" };
      const { items, next } = page(names, String, sizes, { token: NextToken, size: MaxResults });
      return { QueueUrls: items.map((name) => urlOf(sqs, name)), NextToken: MaxResults ? next : undefined };
    },
  },
});
