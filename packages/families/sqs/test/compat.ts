import type { CompatFacts } from "@hawser/testkit";

export default {
  exceptions: [
    {
      id: /\/queueredrive(allow)?policy (Queue\/(src|ddl)|QueueRedrive(Allow)?Policy\/\w+)$/,
      problem: /Invalid value for the parameter Redrive(Allow)?Policy/,
      reason: "The document is Terraform's `${jsonencode(…)}`, which is not JSON.",
    },
  ],
} satisfies CompatFacts;
