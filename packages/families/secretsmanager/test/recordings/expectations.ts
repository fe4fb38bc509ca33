import type { Expectations } from "@hawser/testkit";

export default {
  statusOf: ({ DeletedDate }) => (DeletedDate ? "deleting" : undefined),
  // Some recordings have a mark such as <name:1> in place of the name.
  describedIn: (kind, { operation, response }) =>
    kind === "Secret" && operation === "DescribeSecret" && response.Name?.startsWith("<")
      ? [{ ...response, Name: "redacted" }]
      : undefined,
  whyNotImported({ ARN, PrimaryRegion, OwningService, VersionStages }) {
    if (VersionStages) return VersionStages.includes("AWSCURRENT") ? undefined : "not the current version";
    if (PrimaryRegion && !ARN.includes(`:${PrimaryRegion}:`)) return "a replica";
    return OwningService && "another service's";
  },
  chosenByAws: [[/^SecretVersion\.versionStages/, (stage) => stage === "AWSCURRENT", "AWS gives it to each new value"]],
  // A secret's description names its versions, and the account is to hold only one.
  answer({ operation, subject: { value } }, usual) {
    const isParent = operation === "DescribeSecret" && value.VersionStages;
    return isParent ? { ...usual(), VersionIdsToStages: { [value.VersionId]: value.VersionStages } } : usual();
  },
} satisfies Expectations;
