/** moto has no metric streams. */
import { AwsError, pick } from "@hawser/stand-in";
import { arnOf, type CloudWatchContext, type CloudWatchInventory, type CloudWatchMends } from "./state.ts";
import { tagIfNew } from "./tags.ts";

const LISTED = ["Arn", "Name", "CreationDate", "LastUpdateDate", "FirehoseArn", "State", "OutputFormat"] as const;

const streamArn = (context: CloudWatchContext, name = ""): string => arnOf(context, `metric-stream/${name}`);

export const streamInventory: CloudWatchInventory = {
  MetricStream: {
    operations: /MetricStream|[tT]ag/,
    notFound: "ResourceNotFoundException",
    list: ({ state }) => [...state.streams].map(([id, { Arn }]) => ({ id, tags: { ...state.tags.get(Arn) } })),
  },
};

export const streamMends: CloudWatchMends = {
  PutMetricStream({ Tags, ...input }, context) {
    if (input.IncludeFilters && input.ExcludeFilters)
      throw new AwsError("InvalidParameterCombinationException", "A stream takes only one sort of filter.");
    const { streams } = context.state;
    const [Arn, now] = [streamArn(context, input.Name), new Date()];
    const CreationDate = streams.get(input.Name)?.CreationDate ?? now;
    streams.set(input.Name, { ...input, Arn, State: "running", CreationDate, LastUpdateDate: now });
    tagIfNew(context, Arn, Tags);
    return { Arn };
  },
  GetMetricStream({ Name }, { state }) {
    const stream = state.streams.get(Name);
    if (!stream) throw new AwsError("ResourceNotFoundException", "No metric stream has this name.");
    return stream;
  },
  ListMetricStreams: (_input, { state }) => ({
    Entries: [...state.streams.values()].map((each) => pick(each, LISTED)),
  }),
  DeleteMetricStream({ Name }, context) {
    context.state.streams.delete(Name);
    context.state.tags.delete(streamArn(context, Name));
    return {};
  },
};
