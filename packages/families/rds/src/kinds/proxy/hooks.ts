import type { UserAuthConfig } from "@aws-sdk/client-rds";
import type { UpdateContext } from "@hawser/binding";
import type { ProxyTypes as Types } from "../../../generated/proxy.types.ts";

/** AWS replaces the list whole. An entry sent without its password type gets today's default, locking out old clients. */
export function keepPasswordTypes({ request, resource }: UpdateContext<Types>): void {
  for (const entry of request.Auth as UserAuthConfig[]) {
    const live = resource.Auth?.find(({ SecretArn }) => SecretArn === entry.SecretArn);
    entry.ClientPasswordAuthType ??= live?.ClientPasswordAuthType;
  }
}
