import { defineFamily } from "@hawser/binding";
import { NO_SUCH_ENTITY } from "./errors.ts";

export default defineFamily({
  name: "iam",
  sdk: { package: "@aws-sdk/client-iam", client: "IAMClient" },
  regionless: true,
  namesIgnoreCase: true,
  // AWS publishes no figure for IAM. Its limit is low, and the whole account shares it with every other tool.
  rateLimits: [
    { operations: /^(?!Get|List)/, burst: 10, perSecond: 4 },
    { burst: 20, perSecond: 10 },
  ],
  defaults: {
    notFound: [NO_SUCH_ENTITY],
    // A write takes seconds to reach the servers that answer reads.
    staleReads: true,
  },
});
