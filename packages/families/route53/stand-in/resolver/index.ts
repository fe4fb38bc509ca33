/** moto has no resolver configs. Any VPC id is taken, and has one from the first call that names it. */
import { createHash } from "node:crypto";
import * as sdk from "@aws-sdk/client-route53resolver";
import { type Context, motoService, type Wait } from "@hawser/stand-in";

class State {
  readonly changes = new Map<string, { flag: sdk.AutodefinedReverseFlag; wait: Wait }>();
}

/** While a change lasts, and after it. */
const STATES = {
  ENABLE: ["ENABLING", "ENABLED"],
  DISABLE: ["DISABLING", "DISABLED"],
  USE_LOCAL_RESOURCE_SETTING: ["UPDATING_TO_USE_LOCAL_RESOURCE_SETTING", "USE_LOCAL_RESOURCE_SETTING"],
} as const;

function configOf({ state, account }: Context<sdk.Route53Resolver, State>, ResourceId = ""): sdk.ResolverConfig {
  const { flag = "ENABLE", wait } = state.changes.get(ResourceId) ?? {};
  const Id = `rslvr-rc-${createHash("sha256").update(ResourceId).digest("hex").slice(0, 16)}`;
  return { Id, ResourceId, OwnerId: account, AutodefinedReverse: STATES[flag][wait?.isOver() === false ? 0 : 1] };
}

export default motoService({
  name: "route53resolver",
  sdk,
  Client: sdk.Route53Resolver,
  notFound: "ResourceNotFoundException",
  State,
  inventory: {},
  mends: {
    GetResolverConfig: ({ ResourceId }, context) => ({ ResolverConfig: configOf(context, ResourceId) }),
    ListResolverConfigs: (_input, context) => ({
      ResolverConfigs: [...context.state.changes.keys()].map((id) => configOf(context, id)),
    }),
    UpdateResolverConfig({ ResourceId = "", AutodefinedReverseFlag: flag = "ENABLE" }, context) {
      context.state.changes.set(ResourceId, { flag, wait: context.wait("resolverConfigChange") });
      return { ResolverConfig: configOf(context, ResourceId) };
    },
  },
});
