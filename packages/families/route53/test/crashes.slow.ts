import { testCrashes } from "@hawser/testkit/crashes";

await testCrashes("route53");
