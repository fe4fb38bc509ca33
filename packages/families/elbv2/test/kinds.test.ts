import { testKinds } from "@hawser/testkit/kinds";

await testKinds("elbv2");
