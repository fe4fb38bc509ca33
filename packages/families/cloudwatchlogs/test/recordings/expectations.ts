import type { Expectations } from "@hawser/testkit";

/** One recorder parses policies, and puts words in place of times and `<placeholders>` in place of names. */
function restored(member: string, value: unknown) {
  if (member === "policyDocument" && typeof value === "object") return JSON.stringify(value);
  if (typeof value !== "string") return value;
  if (/Time(stamp)?$/.test(member)) return 1_700_000_000_000;
  if (member === "storedBytes") return 0;
  return value
    .replaceAll("<partition>", "aws")
    .replaceAll("<region>", "us-east-1")
    .replace(/<([\w-]+)(?::(\d+))?>/g, "$1$2");
}

export default {
  folder: "logs",
  restore: (response) => JSON.parse(JSON.stringify(response), restored),
  kindsFor: (value) =>
    "targetArn" in value
      ? ["Destination", ...(value.accessPolicy ? ["DestinationPolicy"] : [])]
      : ["AccountPolicy", "Definition", "Group", "MetricFilter", "ResourcePolicy", "Stream"],
  madeUpParents: {
    Group: ({ arn = "", logGroupName = /:log-group:([^:]+)/.exec(arn)?.[1] }) => ({
      logGroupName,
      arn: `arn:aws:logs:us-east-1:123456789012:log-group:${logGroupName}:*`,
    }),
  },
} satisfies Expectations;
