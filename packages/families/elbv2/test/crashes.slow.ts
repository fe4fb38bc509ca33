import { testCrashes } from "@hawser/testkit/crashes";

await testCrashes("elbv2");
