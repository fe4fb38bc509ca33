import type { AnyObject } from "@hawser/kube";
import { affinityFor, DEFAULT_ARCHITECTURES } from "./architectures.ts";
import { DEFAULT_NAMESPACE, type InstallRequest, type PlannedProvider, planProviders } from "./plan.ts";
import { rbacBesideUpstream } from "./rbac.ts";

export const HEALTH_PORT = 8081;

/** Argo CD, Flux and Helm would otherwise delete a Provider, and so its resources, when its file is moved or renamed. */
const NEVER_PRUNE = {
  "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
  "kustomize.toolkit.fluxcd.io/prune": "disabled",
  "helm.sh/resource-policy": "keep",
};

/** What to apply, in order: a Provider comes after all that its pod needs. */
export async function installManifests(request: InstallRequest): Promise<AnyObject[]> {
  const providers = planProviders(request);
  const { besideUpstream, namespace = DEFAULT_NAMESPACE } = request;
  const rbac = besideUpstream
    ? await Promise.all(providers.map((planned) => rbacBesideUpstream(planned, namespace)))
    : [];
  return [
    ...rbac.flat(),
    ...providers.map((planned) => runtimeConfig(planned, request)),
    ...providers.map((planned) => provider(planned, request)),
  ];
}

export function runtimeConfigName({ family }: Pick<PlannedProvider, "family">): string {
  return `hawser-${family}`;
}

function provider(planned: PlannedProvider, { replace = {}, pullSecrets = [] }: InstallRequest): AnyObject {
  // Until the replaced config Provider has switched, Crossplane would find the dependency missing and add a second.
  const awaitsConfig = replace.config !== undefined && planned.family !== "config";
  return {
    apiVersion: "pkg.crossplane.io/v1",
    kind: "Provider",
    metadata: { name: planned.name, annotations: { ...NEVER_PRUNE } },
    spec: {
      package: planned.package,
      ...(pullSecrets.length > 0 && { packagePullSecrets: pullSecrets.map((name) => ({ name })) }),
      ...(awaitsConfig && { skipDependencyResolution: true }),
      runtimeConfigRef: { name: runtimeConfigName(planned) },
    },
  };
}

/** One for each provider, since each fixes the name of a service account, which IAM and RBAC can then rely on. */
function runtimeConfig(planned: PlannedProvider, request: InstallRequest): AnyObject {
  const { roleArn, architectures = DEFAULT_ARCHITECTURES } = request;
  const callsAws = planned.family !== "config";
  const probe = (path: string): object => ({ httpGet: { path, port: HEALTH_PORT }, timeoutSeconds: 5 });
  const container = {
    name: "package-runtime",
    startupProbe: { ...probe("/readyz"), periodSeconds: 2, failureThreshold: 60 },
    readinessProbe: { ...probe("/readyz"), periodSeconds: 10 },
    livenessProbe: { ...probe("/healthz"), periodSeconds: 20, failureThreshold: 3 },
    resources: { requests: callsAws ? { cpu: "100m", memory: "192Mi" } : { cpu: "20m", memory: "128Mi" } },
    // Crossplane's own context applies only where there is none, so this repeats it.
    securityContext: {
      runAsNonRoot: true,
      runAsUser: 2000,
      runAsGroup: 2000,
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ["ALL"] },
      seccompProfile: { type: "RuntimeDefault" },
    },
  };
  const pod = { affinity: affinityFor(architectures), containers: [container] };
  const irsa = callsAws && roleArn !== undefined && { annotations: { "eks.amazonaws.com/role-arn": roleArn } };
  return {
    apiVersion: "pkg.crossplane.io/v1beta1",
    kind: "DeploymentRuntimeConfig",
    metadata: { name: runtimeConfigName(planned) },
    spec: {
      serviceAccountTemplate: { metadata: { name: planned.serviceAccount, ...irsa } },
      deploymentTemplate: { spec: { selector: {}, template: { spec: pod } } },
    },
  };
}
