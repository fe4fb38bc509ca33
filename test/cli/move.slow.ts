import { useWorld } from "../e2e/contract/support/world.ts";
import "./move/command.ts";
import "./move/interruptions.ts";
import "./move/references.ts";

useWorld({ families: ["apigatewayv2", "ecs", "mq", "rds", "config"], garbageCollection: true });
