import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^platformapplications\.sns\S+ \S+ spec( rule|\.initProvider required)$/,
      reason:
        "The credential may be named in either section. Upstream demands it in forProvider, and in any initProvider.",
    },
  ],
} satisfies CompatFacts;
