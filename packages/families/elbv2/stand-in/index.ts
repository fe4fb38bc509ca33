import * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { type Item, motoService } from "@hawser/stand-in";
import { attributeMends } from "./attributes.ts";
import { certificateMends } from "./certificates.ts";
import { listenerMends } from "./listeners.ts";
import { loadBalancerMends } from "./load-balancers.ts";
import { ruleMends } from "./rules.ts";
import { type ElbMends, type Kept, State, type Store } from "./state.ts";
import { tagMends } from "./tags.ts";
import { targetGroupMends } from "./target-groups.ts";
import { targetMends } from "./targets.ts";
import { trustStoreMends } from "./trust-stores.ts";

export const mends: ElbMends = {
  ...attributeMends,
  ...certificateMends,
  ...listenerMends,
  ...loadBalancerMends,
  ...ruleMends,
  ...tagMends,
  ...targetGroupMends,
  ...targetMends,
  ...trustStoreMends,
};

const itemsIn = <T extends Kept<unknown>>(store: Store<T>, nameOf?: (kept: T) => string | undefined): Item[] =>
  [...store].map(([id, kept]) => ({ id, name: nameOf?.(kept), tags: kept.tags }));

export default motoService({
  name: "elbv2",
  sdk,
  Client: sdk.ElasticLoadBalancingV2,
  notFound: "LoadBalancerNotFoundException",
  State,
  inventory: {
    LB: { list: ({ state }) => itemsIn(state.loadBalancers, ({ shown }) => shown.LoadBalancerName) },
    LBTargetGroup: {
      list: ({ state }) => itemsIn(state.targetGroups, ({ shown }) => shown.TargetGroupName),
      notFound: "TargetGroupNotFoundException",
    },
    LBTrustStore: {
      list: ({ state }) => itemsIn(state.trustStores, ({ shown }) => shown.Name),
      notFound: "TrustStoreNotFoundException",
    },
    LBListener: { list: ({ state }) => itemsIn(state.listeners), notFound: "ListenerNotFoundException" },
    LBListenerRule: { list: ({ state }) => itemsIn(state.rules), notFound: "RuleNotFoundException" },
    LBListenerCertificate: {
      of: "LBListener",
      list: ({ state }, { id }) =>
        [...state.listeners.need(id).certificates].map((arn) => ({ id: `${id}_${arn}`, arn })),
    },
    LBTargetGroupAttachment: {
      of: "LBTargetGroup",
      list: ({ state }, { id }) =>
        state.targetGroups
          .need(id)
          .targets.flatMap(({ externalName, drained }) => (drained ? [] : { id: externalName })),
    },
  },
  mends,
});
