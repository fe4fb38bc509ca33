import { type Choice, type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const name: TextRule = {
  length: [1, 32],
  form: {
    pattern: /^[a-z\d]([a-z\d-]*[a-z\d])?$/i,
    words: "letters, digits and hyphens, with no hyphen at either end",
  },
};

const oneOf = (words: string): Choice => ({ oneOf: words.split(" ") });

export const constraints: Constraints = {
  LB: of<Types.LBTypes>({
    fields: {
      name,
      desyncMitigationMode: oneOf("monitor defensive strictest"),
      dnsRecordClientRoutingPolicy: oneOf(
        "any_availability_zone availability_zone_affinity partial_availability_zone_affinity",
      ),
      xffHeaderProcessingMode: oneOf("append preserve remove"),
    },
  }),
  LBTargetGroup: of<Types.LBTargetGroupTypes>({
    fields: {
      name,
      loadBalancingAlgorithmType: oneOf("round_robin least_outstanding_requests weighted_random"),
      loadBalancingAnomalyMitigation: oneOf("on off"),
      loadBalancingCrossZoneEnabled: oneOf("true false use_load_balancer_configuration"),
      protocolVersion: oneOf("GRPC HTTP1 HTTP2"),
      "stickiness.type": oneOf("lb_cookie app_cookie source_ip source_ip_dest_ip source_ip_dest_ip_proto"),
    },
  }),
  LBListener: of<Types.LBListenerTypes>({
    fields: {
      alpnPolicy: oneOf("HTTP1Only HTTP2Only HTTP2Optional HTTP2Preferred None"),
      "mutualAuthentication.mode": { ...oneOf("off passthrough verify"), anyCase: true },
    },
  }),
  LBTrustStore: of<Types.LBTrustStoreTypes>({ fields: { name } }),
};
