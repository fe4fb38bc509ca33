import { testRequests } from "@hawser/testkit/requests";

await testRequests("elbv2");
