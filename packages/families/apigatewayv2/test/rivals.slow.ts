import { testRivals } from "@hawser/testkit/rivals";

await testRivals("apigatewayv2");
