/** What instances and clusters do beyond the common lifecycle. */
import { testQuietAcrossRestart } from "@hawser/testkit";
import { useWorld, world } from "./databases/support.ts";
import "./databases/instances.ts";
import "./databases/clusters.ts";
import "./databases/blue-green.ts";

useWorld();
testQuietAcrossRestart(() => world, "rds");
