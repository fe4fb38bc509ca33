/** Memory and edits among a very large number of Routes, in one process. */
import { withProvider } from "../provider.ts";
import { type Bench, Rig } from "../rig.ts";
import { measureEdits } from "./edits.ts";
import { unpacedArgs } from "./polls.ts";

/** So that polls keep about half a core busy. */
const POLLS_PER_SECOND = 2000;
const STEADY_POLLS = 3;

export function measureRoutes(bench: Bench) {
  return Rig.with(bench, ["apigatewayv2"], async (rig) => {
    const { routes } = rig.options;
    await withProvider(rig, "apigatewayv2", [], () => rig.createModel("Route"));
    await rig.leaveStandIn();
    await rig.grow("Route", routes);
    const intervalMs = Math.max(1000, (1000 * routes) / POLLS_PER_SECOND);
    return measureEdits(rig, "Route", { intervalMs, args: unpacedArgs(routes, intervalMs), rounds: STEADY_POLLS });
  });
}
