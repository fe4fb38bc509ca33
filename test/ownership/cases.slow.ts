/** The rules of owning, as a user sees them. Hawser's config provider does not run: upstream's may be in its place. */
import { useWorld, world } from "../e2e/contract/support/world.ts";
import "./cases/one-holder.ts";
import "./cases/handing-over.ts";
import "./cases/incarnations.ts";
import "./cases/vanished.ts";
import "./cases/records.ts";
import "./cases/passwords.ts";
import "./cases/late-requests.ts";
import "./cases/revisions.ts";
import "./cases/usages.ts";

const UNSHARDED = ["rds", "mq", "apigatewayv2"];

useWorld({ families: [...UNSHARDED, "ecs"], garbageCollection: true, startProviders: false }, () =>
  Promise.all([
    ...UNSHARDED.map((family) => world.sandbox.provider(family).start()),
    world.sandbox.provider("ecs").start({ args: ["--watch-label-selector", "shard notin (b)"] }),
    world.sandbox.addReplica("ecs").start({ args: ["--watch-label-selector", "shard=b"] }),
  ]),
);
