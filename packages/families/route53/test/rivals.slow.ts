import { testRivals } from "@hawser/testkit/rivals";

await testRivals("route53");
