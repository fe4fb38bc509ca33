/** What a user sees of objects, with providers that run undisturbed. */
import { applyReferenceReader, installForeignKind } from "./support/foreign-kinds.ts";
import { useWorld } from "./support/world.ts";
import "./objects/namespace-deletion.ts";
import "./objects/bad-input.ts";
import "./objects/backoff.ts";
import "./objects/timeouts.ts";
import "./objects/configs.ts";
import "./objects/credentials.ts";
import "./objects/secrets.ts";
import "./objects/references.ts";
import "./objects/policies.ts";
import "./objects/spec.ts";
import "./objects/annotations.ts";
import "./objects/reporting.ts";
import "./objects/conversion.ts";

useWorld({ families: ["apigatewayv2", "ecs", "mq", "rds", "config"], garbageCollection: true }, () =>
  Promise.all([
    applyReferenceReader(),
    installForeignKind("ec2", "Subnet"),
    installForeignKind("ec2", "SecurityGroup"),
  ]),
);
