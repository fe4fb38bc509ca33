import { type Constraints, kindConstraints as of } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

export const constraints: Constraints = {
  Zone: of<Types.ZoneTypes>({ fields: { name: { length: [1, 1024] }, comment: { length: [0, 256] } } }),
  // AWS limits the whole reference, to which the create's token adds 36 characters.
  HealthCheck: of<Types.HealthCheckTypes>({
    fields: {
      referenceName: { length: [0, 28] },
      fqdn: { length: [0, 255] },
      resourcePath: { length: [0, 255] },
      searchString: { length: [0, 255] },
    },
  }),
  DelegationSet: of<Types.DelegationSetTypes>({ fields: { referenceName: { length: [0, 92] } } }),
  HostedZoneDNSSEC: of<Types.HostedZoneDNSSECTypes>({
    fields: { signingStatus: { oneOf: ["SIGNING", "NOT_SIGNING"] } },
  }),
  TrafficPolicy: of<Types.TrafficPolicyTypes>({
    fields: { name: { length: [1, 512] }, comment: { length: [0, 1024] }, document: { length: [1, 102_400] } },
  }),
};
