/** What only a listener that ends TLS has. AWS drops it when the protocol becomes a plain one. */
import { anyCase, exact, type FieldDefinition, type FieldDefinitions } from "@hawser/binding";
import type { LBListenerTypes } from "../../../generated/lb-listener.types.ts";
import { onlyOver } from "./protocol.ts";

type MutualAuthentication = NonNullable<LBListenerTypes["parameters"]["mutualAuthentication"]>;

/** A copy would outlive a move to a plain protocol. */
const over = (...protocols: string[]): FieldDefinition<LBListenerTypes> => ({
  frozen: onlyOver(...protocols),
  together: "endpoint",
  lateInit: false,
});

/** AWS refuses the other fields unless it is to verify the client. */
function effectOf({ mode = "off", ...rest }: MutualAuthentication): MutualAuthentication {
  return mode.toLowerCase() === "verify" ? { ...rest, mode: "verify" } : { mode: mode.toLowerCase() };
}

export const tlsFields: FieldDefinitions<LBListenerTypes> = {
  certificateArn: { ...over("HTTPS", "TLS"), sdk: "Certificates.0.CertificateArn", remove: "keep" },
  sslPolicy: over("HTTPS", "TLS"),
  alpnPolicy: {
    ...over("TLS"),
    sdk: "AlpnPolicy.0",
    remove: { clearTo: "None" },
    same: exact((want, have, sides) => anyCase(want, have ?? "None", sides)),
  },
  mutualAuthentication: { ...over("HTTPS"), encode: effectOf, comparedAs: effectOf, remove: "keep" },
  "mutualAuthentication.mode": { default: "off" },
  "mutualAuthentication.ignoreClientCertificateExpiry": { default: false },
};
