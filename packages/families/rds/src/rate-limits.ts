import type { RateLimit } from "@hawser/aws";

/** AWS publishes no rate for RDS. This one is ours, and throttling lowers it. */
export default [{ burst: 100, perSecond: 20 }] satisfies RateLimit[];
