import { testRequests } from "@hawser/testkit/requests";

await testRequests("route53");
