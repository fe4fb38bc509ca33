import { testFields } from "@hawser/testkit/fields";

await testFields("route53");
