import type { RateLimit } from "@hawser/aws";

/** From API Gateway's quota page, which links the deployment and domain rows to its first API. */
export default [
  { operations: /^CreateDeployment$/, burst: 1, perSecond: 1 / 5 },
  { operations: /^CreateVpcLink$/, burst: 1, perSecond: 1 / 15 },
  ...[/^DeleteVpcLink$/, /^CreateDomainName$/, /^UpdateDomainName$/, /^DeleteDomainName$/].map((operations) => ({
    operations,
    burst: 1,
    perSecond: 1 / 30,
  })),
  { burst: 40, perSecond: 10 },
] satisfies RateLimit[];
