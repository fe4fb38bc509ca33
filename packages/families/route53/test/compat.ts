import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^records\.route53\S+ \S+ spec\.forProvider\.latencyRoutingPolicy(\[\])? required$/,
      reason: "A latency policy without a region is refused when it is reconciled, and not at admission.",
    },
  ],
  exceptions: [
    {
      id: /hostedzonednssec Key\/example$/,
      problem: /The policy is not JSON/,
      reason: "The key's policy is a Terraform expression that was never rendered.",
    },
  ],
} satisfies CompatFacts;
