import { byListing, defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "apigatewayv2",
  sdk: { package: "@aws-sdk/client-apigatewayv2", client: "ApiGatewayV2Client" },
  tags: { add: "TagResource", remove: "UntagResource" },
  // From API Gateway's quota page, which links the deployment and domain rows to its first API.
  rateLimits: [
    { operations: /^CreateDeployment$/, burst: 1, perSecond: 1 / 5 },
    { operations: /^CreateVpcLink$/, burst: 1, perSecond: 1 / 15 },
    ...[/^DeleteVpcLink$/, /^CreateDomainName$/, /^UpdateDomainName$/, /^DeleteDomainName$/].map((operations) => ({
      operations,
      burst: 1,
      perSecond: 1 / 30,
    })),
    { burst: 40, perSecond: 10 },
  ],
  defaults: {
    notFound: ["NotFoundException"],
    oneWritePer: "ApiId",
    bulk: byListing({ MaxResults: "100" }),
    wholeList: true,
  },
});
