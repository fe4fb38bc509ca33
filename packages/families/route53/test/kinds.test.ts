import { testKinds } from "@hawser/testkit/kinds";

await testKinds("route53");
