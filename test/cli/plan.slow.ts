/** What `plan` says of deletions, renames and rendered Compositions, held against what the providers then do. */
import { useWorld } from "../e2e/contract/support/world.ts";
import "./plan/deletions.ts";
import "./plan/renames.ts";
import "./plan/pruning.ts";
import "./plan/rendered.ts";
import "./plan/doubtful-values.ts";
import { installComposites } from "./plan/support.ts";

useWorld({ families: ["apigatewayv2", "ecs", "mq", "rds", "config"], garbageCollection: true }, installComposites);
