/** Whether there is one Provider to edit, and whether the edit would take effect and stay. */
import { groupsOf } from "@hawser/catalog";
import type { KubeObject } from "@hawser/kube";
import { ANNOTATIONS, annotation } from "@hawser/runtime";
import { type Context, kubectl, patchLine, type Probe, shellLine, target } from "../check.ts";
import { about, type Finding, mention } from "../findings.ts";
import { isHawser, providerOf, providersOf } from "../installation.ts";
import { crdNamesOf } from "../inventory.ts";
import type { Package } from "../resources.ts";

const single: Probe = async (context) => {
  const family = context.family.name;
  const [first, ...rest] = await providersOf(context);
  if (!first) {
    if ((await crdNamesOf(context)).length === 0) {
      const message = `No Provider serves ${family}, so there is nothing to switch.`;
      return [{ severity: "warning", message, fix: "If this is the right cluster, add the family." }];
    }
    const message = `The cluster has ${family}'s CRDs, but no Provider was found that serves them.`;
    const commands = [kubectl(context, "get", "providers.pkg.crossplane.io,providerrevisions.pkg.crossplane.io")];
    return [{ severity: "blocker", message, fix: "Stop what runs them, or make their Provider healthy:", commands }];
  }

  const { name } = first.provider.metadata;
  const others = first.groups.filter((group) => !groupsOf(family).includes(group));
  const monolith: Finding = {
    severity: "blocker",
    message: `The Provider ${name} serves other API groups too, such as ${others[0] ?? ""}, which would lose their controller.`,
    fix: "Move from the monolithic package to upstream's family of packages first.",
  };
  const rivals = rest.map(({ provider }) => mention(provider, provider.spec.package));
  return [
    ...(others.length > 0 ? [monolith] : []),
    ...about(rivals, {
      severity: "blocker",
      message: `Besides ${name}, other Providers are for ${family}, and could take its CRDs during the switch.`,
      fix: 'Deleting a Provider that owns the CRDs deletes its resources. Follow "If a second Provider was made" in docs/install.md.',
    }),
  ];
};

const state: Probe = async (context) => {
  const provider = await providerOf(context);
  return provider ? [...obstacles(context, provider), ...doubts(context, provider)] : [];
};

function obstacles(context: Context, provider: Package): Finding[] {
  const { metadata, spec } = provider;
  const findings: Finding[] = [];
  const add = (what: string, fix: string, command: string): unknown =>
    findings.push({ severity: "blocker", message: `The Provider ${metadata.name} ${what}.`, fix, commands: [command] });
  if (metadata.deletionTimestamp !== undefined) {
    const look = kubectl(context, "describe", ...target(provider));
    add(
      "is being deleted, and its CRDs and objects go with it",
      "Set its objects to orphan their resources now.",
      look,
    );
  }
  if (annotation(provider, ANNOTATIONS.paused) === "true") {
    const resume = kubectl(context, "annotate", ...target(provider), `${ANNOTATIONS.paused}-`);
    add("is paused, so Crossplane would not act on the edit", "Resume it:", resume);
  }
  if (spec.revisionActivationPolicy === "Manual") {
    const patch = patchLine(context, provider, { spec: { revisionActivationPolicy: "Automatic" } });
    add(
      "activates revisions by hand, so the edit would stop upstream and start nothing",
      "Let it do so itself:",
      patch,
    );
  }
  if (spec.packagePullPolicy === "Never") {
    const patch = patchLine(context, provider, { spec: { packagePullPolicy: "IfNotPresent" } });
    add("never pulls its package", "Let it pull:", patch);
  }
  return findings;
}

function doubts(context: Context, provider: Package): Finding[] {
  const { metadata, spec, status } = provider;
  const findings: Finding[] = [];
  if (isHawser(spec.package, context.family.name)) {
    const message = `The Provider ${metadata.name} runs Hawser already.`;
    findings.push({ severity: "warning", message, fix: 'See "Upgrading" in docs/install.md.' });
  }
  const health = status?.conditions?.find(({ type }) => type === "Healthy");
  if (health?.status !== "True") {
    findings.push({
      severity: "warning",
      message: `The Provider ${metadata.name} is not healthy${health?.message ? `: ${health.message}` : "."}`,
      fix: "Find out why, since the cause may outlast the switch and a rollback may not work:",
      commands: [kubectl(context, "describe", ...target(provider))],
    });
  }
  return findings;
}

interface Manager {
  name: string;
  /** Keeps it from undoing an edit by hand. */
  suspend?: string;
}

/** The tool that applies the object, by the marks that each leaves. The outermost comes first. */
export function managerOf({ metadata }: KubeObject): Manager | undefined {
  const { labels = {}, annotations = {}, ownerReferences = [] } = metadata;
  const owner = ownerReferences.find(({ controller }) => controller);
  if (owner) return { name: `The ${owner.kind} ${owner.name}` };

  for (const [prefix, kind] of Object.entries({ helm: "HelmRelease", kustomize: "Kustomization" })) {
    const [name, namespace = ""] = ["name", "namespace"].map((key) => labels[`${prefix}.toolkit.fluxcd.io/${key}`]);
    if (name === undefined) continue;
    const suspend = shellLine("flux", "suspend", kind.toLowerCase(), name, "-n", namespace);
    return { name: `Flux's ${kind} ${namespace}/${name}`, suspend };
  }

  const tracked = annotations["argocd.argoproj.io/tracking-id"]?.split(":")[0] ?? labels["argocd.argoproj.io/instance"];
  const release = annotations["meta.helm.sh/release-name"];
  if (tracked === undefined && release !== undefined) return { name: `The Helm release ${release}` };
  // Before 3.0, Argo CD marks what it applies with a label that other tools set too.
  const application = tracked ?? labels["app.kubernetes.io/instance"];
  if (application === undefined) return undefined;
  return {
    name: `${tracked === undefined ? "Its labels suggest that " : ""}Argo CD's Application ${application}`,
    // An Application outside Argo CD's own namespace is tracked as namespace_name.
    suspend: shellLine("argocd", "app", "set", application.replace("_", "/"), "--sync-policy", "none"),
  };
}

const managed: Probe = async (context) => {
  const provider = await providerOf(context);
  const manager = provider && managerOf(provider);
  if (!provider || !manager) return [];
  const { name } = provider.metadata;
  return [
    {
      severity: "warning",
      message: `${manager.name} manages the Provider ${name}, and would put upstream back over an edit by hand.`,
      fix:
        `Put what \`hawser install\` prints in place of the Provider's manifest there. Keep the name ${name}: under a ` +
        `new one the old Provider is pruned, and its resources with it.${manager.suspend ? " Or suspend it first:" : ""}`,
      commands: manager.suspend ? [manager.suspend] : [],
    },
  ];
};

export const provider = [single, state, managed];
