import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^lblisteners\.elbv2\.aws\.upbound\.io v1beta1 status\.atProvider\.defaultAction(\[\]\.index default| x-kubernetes-list-)/,
      reason: "The status is written whole, so its actions have no key to merge by, as in upstream's later versions.",
    },
  ],
  exceptions: [
    {
      id: /^elbv2\/cluster\/v1beta1\/lblistenercertificate LBListener\//,
      problem: /'<default certificate arn>' was not found/,
      reason: "The listener's certificate is a placeholder for the reader to fill in.",
    },
    {
      id: /\/lblistenercertificate LBListenerCertificate\//,
      problem: /cannot resolve references: spec\.forProvider\.listenerArn/,
      reason:
        "Its listener has that placeholder, and in the namespaced file also a form that upstream's schema refuses.",
    },
  ],
} satisfies CompatFacts;
