/** There is no S3 here, so every bundle exists and holds one certificate. */
import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError } from "@hawser/stand-in";
import { checkName, checkOneFilter, type ElbMends, newId, pageOf, type State, type TrustStore } from "./state.ts";
import { tagged } from "./tags.ts";

const described = ({ shown, active }: TrustStore): sdk.TrustStore => ({
  ...shown,
  Status: active.isOver() ? "ACTIVE" : "CREATING",
});

const named = (state: State, name: string | undefined): TrustStore | undefined =>
  state.trustStores.all.find(({ shown }) => shown.Name === name);

function associationsOf(state: State, arn: string | undefined): sdk.TrustStoreAssociation[] {
  state.trustStores.need(arn);
  return state.listeners.all
    .filter(({ shown }) => shown.MutualAuthentication?.TrustStoreArn === arn)
    .map(({ shown }) => ({ ResourceArn: shown.ListenerArn }));
}

export const trustStoreMends: ElbMends = {
  CreateTrustStore({ Name = "", Tags }, { state, arn, wait }) {
    checkName(Name);
    if (named(state, Name)) throw new AwsError("DuplicateTrustStoreNameException", `'${Name}' exists.`);
    const TrustStoreArn = arn(`truststore/${Name}/${newId()}`);
    const shown = { Name, TrustStoreArn, NumberOfCaCertificates: 1, TotalRevokedEntries: 0 };
    const store = { shown, tags: tagged(Tags), active: wait("trustStoreCreation") };
    state.trustStores.set(TrustStoreArn, store);
    return { TrustStores: [described(store)] };
  },
  DescribeTrustStores({ TrustStoreArns, Names, ...paging }, { state }) {
    checkOneFilter(TrustStoreArns, Names);
    const chosen =
      TrustStoreArns?.map((arn) => state.trustStores.need(arn)) ??
      Names?.map((name) => named(state, name) ?? state.trustStores.missing(name)) ??
      state.trustStores.all;
    const { items, next } = pageOf(chosen.map(described), (each) => each.TrustStoreArn, paging);
    return { TrustStores: items, NextMarker: next };
  },
  ModifyTrustStore: ({ TrustStoreArn }, { state }) => ({
    TrustStores: [described(state.trustStores.need(TrustStoreArn))],
  }),
  DescribeTrustStoreAssociations: ({ TrustStoreArn }, { state }) => ({
    TrustStoreAssociations: associationsOf(state, TrustStoreArn),
  }),
  DeleteTrustStore({ TrustStoreArn = "" }, { state }) {
    if (associationsOf(state, TrustStoreArn).length > 0)
      throw new AwsError("TrustStoreInUseException", `'${TrustStoreArn}' is currently in use by a listener`);
    state.trustStores.delete(TrustStoreArn);
    return {};
  },
};
