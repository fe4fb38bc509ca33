/** moto cannot sign. AWS wants an active key-signing key first, which no kind makes, so every zone is taken to have one. */
import { AwsError } from "@hawser/stand-in";
import { accepted, type Route53Mends, type State, type Zone } from "./state.ts";

function publicZone({ zones }: State, id: string | undefined): Zone {
  const zone = zones.need(id);
  if (zone.isPrivate) throw new AwsError("InvalidArgument", "Operation is unsupported for private hosted zones.");
  return zone;
}

export const dnssecMends: Route53Mends = {
  GetDNSSEC: ({ HostedZoneId }, { state }) => ({
    Status: { ServeSignature: publicZone(state, HostedZoneId).isSigned ? "SIGNING" : "NOT_SIGNING" },
    KeySigningKeys: [],
  }),
  EnableHostedZoneDNSSEC({ HostedZoneId }, { state }) {
    publicZone(state, HostedZoneId).isSigned = true;
    return accepted();
  },
  DisableHostedZoneDNSSEC({ HostedZoneId }, { state }) {
    publicZone(state, HostedZoneId).isSigned = false;
    return accepted();
  },
};
