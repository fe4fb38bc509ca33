import { createOnly, defineKind, exact, identifierFromProvider } from "@hawser/binding";
import type { QueryLogTypes } from "../../../generated/query-log.types.ts";
import family from "../../family.ts";
import { arnAs, bareId, inZone } from "../../ids.ts";
import { otherChange } from "../../waits.ts";

const withoutStreams = (arn: unknown): string => String(arn).replace(/:\*$/, "");

export default defineKind<QueryLogTypes>(family, "QueryLog", {
  externalName: identifierFromProvider("Id", { uniqueBy: "zoneId" }),
  create: "CreateQueryLoggingConfig",
  read: "GetQueryLoggingConfig",
  list: "ListQueryLoggingConfigs",
  wholeList: true,
  delete: "DeleteQueryLoggingConfig",
  notFound: ["NoSuchQueryLoggingConfig", "NoSuchHostedZone"],
  waitsOn: [
    otherChange,
    { code: "NoSuchCloudWatchLogsLogGroup", for: "its log group" },
    { code: "InsufficientCloudWatchLogsResourcePolicy", for: "a resource policy that lets Route 53 write the logs" },
  ],
  fields: {
    arn: { read: arnAs("queryloggingconfig") },
    zoneId: { ...inZone, update: createOnly },
    cloudwatchLogGroupArn: {
      sdk: "CloudWatchLogsLogGroupArn",
      update: createOnly,
      same: exact((want: unknown, have: unknown) => withoutStreams(want) === withoutStreams(have)),
    },
  },
  hooks: { beforeCreate: (spec) => ({ ...spec, zoneId: bareId(spec.zoneId) }) },
});
