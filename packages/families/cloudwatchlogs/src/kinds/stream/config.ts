import { createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { StreamTypes } from "../../../generated/stream.types.ts";
import family from "../../family.ts";

// It has no `bulk`, since a group may hold millions of streams that nobody manages.
export default defineKind<StreamTypes>(family, "Stream", {
  externalName: identifierFromProvider("logStreamName", {
    within: "logGroupName",
    uniqueBy: "name",
    sentAs: ["logStreamNamePrefix"],
  }),
  incarnation: "creationTime",
  createdAt: "creationTime",
  holdsData: true,
  create: "CreateLogStream",
  read: "DescribeLogStreams",
  pickFrom: "logStreams",
  delete: "DeleteLogStream",
  fields: { name: { sdk: "logStreamName", update: createOnly } },
  hooks: { deleteEffects: () => ({ loses: "its log events" }) },
});
