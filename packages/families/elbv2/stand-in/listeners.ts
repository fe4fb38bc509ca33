import type * as sdk from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError, Replay } from "@hawser/stand-in";
import { storedActions } from "./actions.ts";
import { listenerAttributes } from "./attributes.ts";
import { checkCertificates } from "./certificates.ts";
import { checkOneFilter, checkRepeats, type ElbMends, invalid, type Listener, newId, pageOf } from "./state.ts";
import type { State } from "./state.ts";
import { tagged } from "./tags.ts";

const PROTOCOLS = { application: /^HTTPS?$/, network: /^(TCP|TLS|UDP|TCP_UDP|QUIC|TCP_QUIC)$/, gateway: /^$/ };

const onPort = (state: State, { LoadBalancerArn, Port }: sdk.Listener): Listener | undefined =>
  state.listenersOf(LoadBalancerArn).find(({ shown }) => shown.Port === Port);

function storedAuthentication(
  state: State,
  { Mode = "off", ...rest }: sdk.MutualAuthenticationAttributes = {},
): sdk.MutualAuthenticationAttributes {
  if (Mode === "off" || Mode === "passthrough") {
    if (Object.values(rest).some((value) => value !== "")) throw invalid(`The mode ${Mode} takes no other setting.`);
    return { Mode };
  }
  if (Mode !== "verify" || !rest.TrustStoreArn) throw invalid("The mode verify needs a trust store.");
  if (!state.trustStores.need(rest.TrustStoreArn).active.isOver())
    throw new AwsError("TrustStoreNotReadyException", "The trust store is not active.");
  return { Mode, IgnoreClientCertificateExpiry: false, AdvertiseTrustStoreCaNames: "off", ...rest };
}

/** A move to a plain protocol drops what belongs to TLS. */
function changed(state: State, old: sdk.Listener, given: sdk.Listener): sdk.Listener {
  const { Certificates, SslPolicy, AlpnPolicy, MutualAuthentication, ...next } = { ...old, ...given };
  const { Type = "application" } = state.loadBalancers.need(next.LoadBalancerArn).shown;
  const { Protocol = "" } = next;
  if (!PROTOCOLS[Type].test(Protocol) || (Type === "gateway") !== (next.Port === undefined))
    throw invalid(`The protocol and port do not fit a load balancer of type ${Type}.`);
  if (given.AlpnPolicy && Protocol !== "TLS") throw new AwsError("ALPNPolicyNotSupportedException", "It is for TLS.");
  if (given.MutualAuthentication && Protocol !== "HTTPS") throw invalid("Mutual authentication is for HTTPS.");
  if (given.DefaultActions) next.DefaultActions = storedActions(state, next, given.DefaultActions, old.DefaultActions);
  if (Protocol !== "HTTPS" && Protocol !== "TLS") {
    if (given.Certificates ?? given.SslPolicy) throw invalid(`A ${Protocol} listener has no certificate or policy.`);
    return next;
  }
  if (Certificates?.length !== 1) throw invalid(`A ${Protocol} listener needs one certificate.`);
  checkCertificates(Certificates);
  return {
    ...next,
    Certificates,
    SslPolicy: SslPolicy ?? "ELBSecurityPolicy-2016-08",
    ...(Protocol === "TLS"
      ? { AlpnPolicy }
      : { MutualAuthentication: storedAuthentication(state, MutualAuthentication) }),
  };
}

export const listenerMends: ElbMends = {
  CreateListener({ Tags, ...settings }, { state }) {
    const existing = onPort(state, settings);
    if (existing) {
      checkRepeats(existing, settings, "DuplicateListenerException");
      return new Replay({ Listeners: [existing.shown] });
    }
    const ListenerArn = `${settings.LoadBalancerArn?.replace(":loadbalancer/", ":listener/") ?? ""}/${newId()}`;
    const shown = changed(state, { ListenerArn }, settings);
    state.listeners.set(ListenerArn, {
      shown,
      settings,
      tags: tagged(Tags),
      attributes: listenerAttributes(shown),
      certificates: new Set(),
      defaultRuleArn: `${ListenerArn.replace(":listener/", ":listener-rule/")}/${newId()}`,
    });
    return { Listeners: [shown] };
  },
  DescribeListeners({ ListenerArns, LoadBalancerArn, ...paging }, { state }) {
    checkOneFilter(ListenerArns, LoadBalancerArn);
    if (!ListenerArns && !LoadBalancerArn) throw invalid("Give listeners or a load balancer.");
    const chosen =
      ListenerArns?.map((arn) => state.listeners.need(arn)) ??
      state.listenersOf(state.loadBalancers.need(LoadBalancerArn).shown.LoadBalancerArn);
    const { items, next } = pageOf(chosen, ({ shown }) => shown.ListenerArn, paging);
    return { Listeners: items.map(({ shown }) => shown), NextMarker: next };
  },
  ModifyListener(input, { state }) {
    const listener = state.listeners.need(input.ListenerArn);
    const shown = changed(state, listener.shown, input);
    if ((onPort(state, shown) ?? listener) !== listener)
      throw new AwsError("DuplicateListenerException", "Another listener has the port.");
    const attributes = Object.entries(listenerAttributes(shown));
    listener.attributes = Object.fromEntries(
      attributes.map(([key, usual]) => [key, listener.attributes[key] ?? usual]),
    );
    listener.shown = shown;
    return { Listeners: [shown] };
  },
  DeleteListener({ ListenerArn }, { state }) {
    state.deleteListener(state.listeners.need(ListenerArn).shown.ListenerArn);
    return {};
  },
};
