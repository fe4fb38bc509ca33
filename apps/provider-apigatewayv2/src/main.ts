import { runFamily } from "@hawser/binding";
import { family } from "@hawser/apigatewayv2";

await runFamily(family);
