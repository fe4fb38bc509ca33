import { testFields } from "@hawser/testkit/fields";

await testFields("elbv2");
