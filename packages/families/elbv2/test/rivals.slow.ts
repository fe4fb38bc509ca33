import { testRivals } from "@hawser/testkit/rivals";

await testRivals("elbv2");
