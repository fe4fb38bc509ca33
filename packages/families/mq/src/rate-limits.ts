import type { RateLimit } from "@hawser/aws";

/** From the quotas in the Amazon MQ developer guide. */
export default [{ burst: 100, perSecond: 15 }] satisfies RateLimit[];
