import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^services\.ecs\S+ \S+ spec\.initProvider\.cluster(Ref|Selector)? extra$/,
      reason: "The parent can be named in initProvider too, as it can for every other kind.",
    },
    {
      id: /^services\.ecs\S+ \S+ status\.atProvider\.(runningCount|pendingCount|rolloutState|failureReason) extra$/,
      reason: "How the service's tasks and its newest deployment are doing.",
    },
  ],
  prerequisites: ({ settingsOf, sibling }) => (settingsOf("ClusterCapacityProviders") ? sibling("Cluster") : []),
} satisfies CompatFacts;
