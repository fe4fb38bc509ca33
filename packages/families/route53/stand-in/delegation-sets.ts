/** moto lists one for every zone, overwrites one that a zone names, and deletes one that is in use. */
import { AwsError } from "@hawser/stand-in";
import { bare, newId, type Route53Inventory, type Route53Mends, WHOLE } from "./state.ts";

/** AWS's are in no order. */
export const NAME_SERVERS = [
  "ns-1536.awsdns-00.co.uk",
  "ns-0.awsdns-00.com",
  "ns-1024.awsdns-00.org",
  "ns-512.awsdns-00.net",
];

export const delegationSetInventory: Route53Inventory = {
  DelegationSet: {
    operations: /DelegationSet/,
    notFound: "NoSuchDelegationSet",
    list: ({ state }) => [...state.delegationSets.keys()].map((id) => ({ id })),
  },
};

export const delegationSetMends: Route53Mends = {
  CreateReusableDelegationSet({ CallerReference }, { state }) {
    state.spend("DelegationSetAlreadyCreated", CallerReference);
    const DelegationSet = { Id: `/delegationset/${newId("N")}`, CallerReference, NameServers: NAME_SERVERS };
    state.delegationSets.set(bare(DelegationSet.Id), DelegationSet);
    return { DelegationSet, Location: DelegationSet.Id };
  },
  GetReusableDelegationSet: ({ Id }, { state }) => ({ DelegationSet: state.delegationSets.need(Id) }),
  ListReusableDelegationSets: (_input, { state }) => ({
    ...{ ...WHOLE, Marker: undefined },
    DelegationSets: [...state.delegationSets.values()],
  }),
  DeleteReusableDelegationSet({ Id }, { state }) {
    const set = state.delegationSets.need(Id);
    if ([...state.zones.values()].some(({ delegation }) => delegation === set))
      throw new AwsError("DelegationSetInUse", "A zone uses the delegation set.");
    state.delegationSets.delete(bare(Id));
    return {};
  },
};
