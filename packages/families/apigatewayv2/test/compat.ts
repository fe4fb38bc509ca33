import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^stages\.apigatewayv2\S+ \S+ status\.atProvider\.lastDeploymentStatusMessage extra$/,
      reason: "The only sign that an automatic deployment failed.",
    },
  ],
  prerequisites: ({ settingsOf, sibling }) => (settingsOf("APIMapping") ? sibling("DomainName") : []),
} satisfies CompatFacts;
