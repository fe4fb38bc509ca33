import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^secrets\.secretsmanager\S+ \S+ spec\.forProvider\.replica\[\] required$/,
      reason: "A replica without a region is refused when it is reconciled, and not at admission.",
    },
  ],
  prerequisites: ({ sibling }) => sibling("Secret"),
} satisfies CompatFacts;
