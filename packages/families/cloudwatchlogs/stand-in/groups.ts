/** moto knows no class, deletion protection or change of key, and takes any retention. */
import type * as sdk from "@aws-sdk/client-cloudwatch-logs";
import { AwsError } from "@hawser/stand-in";
import { groupOf, invalid, type LogsInventory, type LogsMends } from "./state.ts";
import { forgetTags, tagsOf } from "./tags.ts";

const RETENTIONS = [
  1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653,
];

export const groupInventory: LogsInventory = {
  Group: {
    operations: /LogGroup|[tT]ag/,
    list: ({ state }) => [...state.groups.keys()].map((id) => ({ id })),
    describe: async (context, { id }) => ({ tags: await tagsOf(context, context.arn(`log-group:${id}`)) }),
  },
  Stream: {
    of: "Group",
    operations: /LogStream/,
    list: async ({ all }, group) =>
      (await all("DescribeLogStreams", "logStreams", { logGroupName: group.id })).map((s) => ({ id: s.logStreamName })),
  },
};

export const groupMends: LogsMends = {
  async CreateLogGroup({ kmsKeyId, ...input }, { moto, state }) {
    const { logGroupName, logGroupClass = "STANDARD", deletionProtectionEnabled = false } = input;
    await moto.createLogGroup(input);
    const settings = { logGroupClass, deletionProtectionEnabled, kmsKeyId };
    state.groups.set(logGroupName, { settings, metricFilters: new Map(), subscriptionFilters: new Map() });
    return {};
  },
  // It also ignores `logGroupIdentifiers`.
  async DescribeLogGroups({ logGroupIdentifiers: names, ...input }, { moto, all, state }) {
    if (names && (names.length > 50 || input.logGroupNamePrefix !== undefined))
      throw invalid("logGroupIdentifiers takes up to 50 groups, and no other filter.");
    const everyNamed = async (): Promise<Pick<sdk.DescribeLogGroupsResponse, "logGroups">> => ({
      logGroups: (await all("DescribeLogGroups", "logGroups")).filter((each) =>
        names?.includes(each.logGroupName ?? ""),
      ),
    });
    const { logGroups = [], ...rest } = await (names ? everyNamed() : moto.describeLogGroups(input));
    return {
      ...rest,
      logGroups: logGroups.map((each) => ({ ...each, ...state.groups.get(each.logGroupName)?.settings })),
    };
  },
  async DeleteLogGroup(input, context) {
    if (groupOf(context, input.logGroupName).settings.deletionProtectionEnabled)
      throw new AwsError("ValidationException", "The log group has deletion protection enabled.");
    await context.moto.deleteLogGroup(input);
    context.state.groups.delete(input.logGroupName);
    await forgetTags(context, `log-group:${input.logGroupName ?? ""}`);
    return {};
  },
  PutRetentionPolicy(input, context) {
    if (!RETENTIONS.includes(input.retentionInDays ?? 0))
      throw invalid(`retentionInDays must be one of ${RETENTIONS.join(", ")}.`);
    if (groupOf(context, input.logGroupName).settings.logGroupClass === "DELIVERY")
      throw invalid("The retention of a group of the class DELIVERY cannot be set.");
    return context.moto.putRetentionPolicy(input);
  },
  PutLogGroupDeletionProtection({ logGroupIdentifier, deletionProtectionEnabled }, context) {
    groupOf(context, logGroupIdentifier).settings.deletionProtectionEnabled = deletionProtectionEnabled;
    return {};
  },
  AssociateKmsKey({ logGroupName, kmsKeyId }, context) {
    groupOf(context, logGroupName).settings.kmsKeyId = kmsKeyId;
    return {};
  },
  DisassociateKmsKey({ logGroupName }, context) {
    groupOf(context, logGroupName).settings.kmsKeyId = undefined;
    return {};
  },
};
