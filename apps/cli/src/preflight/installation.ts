/** Crossplane itself, and the packages that it has installed. */
import { groupsOf } from "@hawser/catalog";
import { CONFIG_PACKAGE, packageName, type PackageId, repositoryOf } from "@hawser/packaging/names";
import { type Context, fact, Unknown } from "./check.ts";
import { type Container, type Deployment, DEPLOYMENTS, IMAGE_CONFIGS, type ImageConfig } from "./resources.ts";
import { type Package, PROVIDERS, REVISIONS } from "./resources.ts";

/** An image's reference without its tag and digest. */
export const repositoryIn = (image: string): string => image.replace(/(:[^:/@]+)?(@.*)?$/, "");

/** The last part of an image's repository, which a mirror keeps. */
export const baseNameOf = (image: string): string => repositoryIn(image).split("/").at(-1) ?? "";

export const upstreamName = (family: string): string => `provider-aws-${family}`;

export const groupOfCrd = (name: string): string => name.slice(name.indexOf(".") + 1);

export interface Core {
  deployment: Deployment;
  container: Container;
}

export const coreOf = fact(async ({ cluster, options: { namespace } }): Promise<Core> => {
  for (const deployment of await cluster.list(DEPLOYMENTS, namespace)) {
    const container = deployment.spec.template.spec.containers?.find((each) => runs(each, "start"));
    if (container) return { deployment, container };
  }
  throw new Unknown(
    `No Deployment in the namespace ${namespace} runs Crossplane.`,
    "Give Crossplane's namespace with --namespace.",
  );
});

/** Whether the container runs `crossplane core <command>`. */
export function runs({ command = [], args = [] }: Container, subcommand: "init" | "start"): boolean {
  const words = [...command, ...args];
  return words.some((word, index) => word === "core" && words[index + 1] === subcommand);
}

/** What the container's arguments say of one of Crossplane's switches, if anything. */
export function switchOf({ args = [] }: Container, name: string): boolean | undefined {
  const given = args.findLast((arg) => arg === `--${name}` || arg.startsWith(`--${name}=`));
  return given === undefined ? undefined : !/=(false|no|0)$/i.test(given);
}

export interface Serving {
  provider: Package;
  /** The API groups of the CRDs that its active revision has installed. */
  groups: string[];
}

const servingAll = fact(async ({ cluster }): Promise<Serving[]> => {
  const [providers, revisions] = await Promise.all([cluster.list(PROVIDERS), cluster.list(REVISIONS)]);
  return providers.map((provider) => {
    const objects = revisions
      .filter(({ metadata }) => metadata.labels?.["pkg.crossplane.io/package"] === provider.metadata.name)
      .flatMap(({ spec, status }) => (spec.desiredState === "Active" ? (status?.objectRefs ?? []) : []));
    const crds = objects.map(({ name }) => name).filter((name) => name.endsWith(".upbound.io"));
    return { provider, groups: [...new Set(crds.map(groupOfCrd))] };
  });
});

/** The Providers for the family: first whichever has its CRDs, under any name, then those that are named for it. */
export const providersOf = fact(async (context): Promise<Serving[]> => {
  const family = context.family.name;
  const all = await servingAll(context);
  const owners = all.filter(({ groups }) => groupsOf(family).some((group) => groups.includes(group)));
  const named = all.filter(({ provider: { spec } }) => {
    return baseNameOf(spec.package) === upstreamName(family) || isHawser(spec.package, family);
  });
  return [...new Set([...owners, ...named])];
});

/** The one that the switch edits. */
export async function providerOf(context: Context): Promise<Package | undefined> {
  return (await providersOf(context))[0]?.provider;
}

export function isHawser(image: string, family: string): boolean {
  const flavours = ["standalone", "beside-upstream"] as const;
  return flavours.some((flavour) => baseNameOf(image) === packageName({ family, flavour }));
}

export interface Destination extends PackageId {
  /** Hawser's config package, if the cluster has it. */
  config: Package | undefined;
}

/** The flavour of Hawser's package that suits the cluster. */
export async function destinationOf(context: Context): Promise<Destination> {
  const all = await servingAll(context);
  const config = all.find(({ provider }) => isHawser(provider.spec.package, CONFIG_PACKAGE.family))?.provider;
  const hasUpstream = all.some(({ groups }) => groups.some((group) => /(^|\.)aws\.upbound\.io$/.test(group)));
  const isBeside = !config && (hasUpstream || (await providerOf(context)) !== undefined);
  return { family: context.family.name, flavour: isBeside ? "beside-upstream" : "standalone", config };
}

/** Hawser's package as the Provider will name it. Not known without `--registry`. */
export async function newPackageOf(context: Context): Promise<string | undefined> {
  const { registry, tag } = context.options;
  return registry && `${repositoryOf(registry, await destinationOf(context))}:${tag}`;
}

/** As in Crossplane: of the ImageConfigs that have the setting, the one with the longest matching prefix. */
export async function imageConfigFor(
  { cluster }: Context,
  image: string,
  has: (spec: ImageConfig["spec"]) => unknown,
): Promise<{ config: ImageConfig; prefix: string } | undefined> {
  const matches = (await cluster.list(IMAGE_CONFIGS))
    .filter(({ spec }) => has(spec) !== undefined)
    .flatMap((config) => config.spec.matchImages.map(({ prefix }) => ({ config, prefix })))
    .filter(({ prefix }) => prefix !== "" && image.startsWith(prefix));
  return matches.sort((a, b) => b.prefix.length - a.prefix.length)[0];
}
