import { type InstallRequest, planProviders } from "./plan.ts";

/** What must be read before the manifests are applied. */
export function installWarnings(request: InstallRequest): string[] {
  const replaced = planProviders(request).filter(({ exists }) => exists);
  const warnings = [
    "Never delete a Provider, the old one or one of these: that deletes its managed resources, and so what they\n" +
      "  manage in AWS. To upgrade, switch or roll back, change spec.package on the Provider that exists.",
  ];
  if (replaced.length === 0 && !request.besideUpstream) {
    warnings.push(
      "This is for a cluster with no other AWS provider. If `kubectl get providers.pkg.crossplane.io` lists one, do\n" +
        "  not apply it: see --beside-upstream and --replace in `hawser install --help`.",
    );
  }
  for (const { name, family, serviceAccount } of replaced) {
    warnings.push(
      `The Provider ${name} must exist already; check with \`kubectl get providers.pkg.crossplane.io ${name}\`.\n` +
        `  It will run as the service account ${serviceAccount}, with the runtime config hawser-${family}. Copy over\n` +
        "  what its present runtime config sets, such as its IAM role and arguments.",
    );
  }
  return warnings;
}
