/** What happens as providers, CRDs and the API server come and go. Each suite has one family to itself. */
import { installNamespacedCrds } from "./support/replicas.ts";
import { useWorld } from "./support/world.ts";
import "./processes/late-crds.ts";
import "./processes/replicas.ts";
import "./processes/long-waits.ts";
import "./processes/watches.ts";

useWorld({ families: ["apigatewayv2", "ecs", "mq", "rds"], installCrds: false, startProviders: false }, () =>
  Promise.all((["rds", "apigatewayv2", "mq"] as const).map(installNamespacedCrds)),
);
