import type { Placeholders } from "@hawser/binding";

export const placeholders: Placeholders = {
  kinds: {
    Zone: { forProvider: { name: "example.com" }, namedByAws: true },
    DelegationSet: { forProvider: {}, namedByAws: true },
    HealthCheck: { forProvider: { type: "HTTP", fqdn: "example.com", port: 80 }, namedByAws: true },
  },
};
