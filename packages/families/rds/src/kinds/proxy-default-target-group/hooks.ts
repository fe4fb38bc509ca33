import type { ConnectionPoolConfiguration as Pool } from "@aws-sdk/client-rds";
import type { UpdateContext } from "@hawser/binding";
import type { ProxyDefaultTargetGroupTypes as Types } from "../../../generated/proxy-default-target-group.types.ts";

/** AWS refuses an idle share above the maximum, so a default that would be is halved from it instead. */
export function fitIdleShare({ request, spec }: Pick<UpdateContext<Types>, "request" | "spec">): void {
  const pool = request.ConnectionPoolConfig as Pool | undefined;
  if (!pool || spec.connectionPoolConfig?.maxIdleConnectionsPercent !== undefined) return;
  const { MaxConnectionsPercent: most = 0, MaxIdleConnectionsPercent: idle = 0 } = pool;
  if (idle > most) pool.MaxIdleConnectionsPercent = Math.floor(most / 2);
}

/** AWS keeps what a request leaves out. */
export function clearDroppedSettings({ request, resource }: UpdateContext<Types>): void {
  const pool = request.ConnectionPoolConfig as Pool;
  const { InitQuery = "", SessionPinningFilters = [] } = resource.ConnectionPoolConfig ?? {};
  if (InitQuery !== "") pool.InitQuery ??= "";
  if (SessionPinningFilters.length > 0) pool.SessionPinningFilters ??= [];
}
