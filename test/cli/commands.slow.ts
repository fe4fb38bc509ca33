/** Plan, import and orphans. Each run of them is checked for writes to AWS. */
import { useWorld } from "../e2e/contract/support/world.ts";
import "./commands/plan.ts";
import "./commands/plan-settings.ts";
import "./commands/import.ts";
import "./commands/import-settings.ts";
import "./commands/orphans.ts";

useWorld({ families: ["apigatewayv2", "ecs", "mq", "rds", "config"] });
