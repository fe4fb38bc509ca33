/** What instances and clusters do beyond the common lifecycle. */
import { testQuietAcrossRestart } from "../../support/restart.ts";
import { useWorld, world } from "./rds-databases/support.ts";
import "./rds-databases/instances.ts";
import "./rds-databases/clusters.ts";
import "./rds-databases/blue-green.ts";

useWorld();
testQuietAcrossRestart(() => world, "rds");
