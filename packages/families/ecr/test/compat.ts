import type { CompatFacts } from "@hawser/testkit";

const repository = (name: string, region: string) => ({
  apiVersion: "ecr.aws.upbound.io/v1beta1",
  kind: "Repository",
  metadata: { name, annotations: { "crossplane.io/external-name": name } },
  spec: { forProvider: { region } },
});

export default {
  departures: [
    {
      id: /^replicationconfigurations\.ecr\S+ \S+ spec\.forProvider\.\S+\.destination\[\] required$/,
      reason: "A destination without a region is refused when it is reconciled, and not at admission.",
    },
  ],
  prerequisites({ settingsOf }) {
    const policy = settingsOf("LifecyclePolicy") ?? settingsOf("RepositoryPolicy");
    return policy ? [repository(policy.repository, policy.region)] : [];
  },
} satisfies CompatFacts;
