import type { Family } from "@hawser/catalog";

/**
 * A `standalone` package depends on Hawser's config package. A `beside-upstream` one depends on nothing, and uses the
 * ProviderConfig kinds of upstream's provider-family-aws, whichever registry that came from.
 */
export type Flavour = "standalone" | "beside-upstream";

export interface PackageId {
  family: Family;
  flavour: Flavour;
}

/** The config package has one flavour: beside upstream, provider-family-aws does its job. */
export const CONFIG_PACKAGE: PackageId = { family: "config", flavour: "standalone" };

/**
 * Each flavour has its own repository, since Crossplane resolves a dependency among all the tags of one. None is named
 * like upstream's, so a push cannot overwrite a mirror of those.
 */
export function packageName({ family, flavour }: PackageId): string {
  return `provider-hawser-${family}${flavour === "standalone" ? "" : `-${flavour}`}`;
}

export function repositoryOf(registry: string, id: PackageId): string {
  return `${registry}/${packageName(id)}`;
}

const HOST = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)+(:\d{1,5})?$/;
const PATH_SEGMENT = /^[a-z0-9]+((\.|__?|-+)[a-z0-9]+)*$/;

/** A registry and the path under it, as in `registry.example.com/platform`, without a final slash. */
export function parseRegistry(text: string): string {
  const registry = text.replace(/\/$/, "");
  const [host = "", ...path] = registry.split("/");
  const refuse = (why: string): Error => new Error(`${why} An example is registry.example.com/platform.`);
  if (text.includes("://")) throw refuse("Give the registry without a scheme.");
  if (!HOST.test(host)) throw refuse("Crossplane needs a registry's host to be in lower case and to have a dot in it.");
  if (path.length === 0) {
    throw refuse("Add a path: Crossplane lets packages read each other's kinds only under the same first segment.");
  }
  if (!path.every((segment) => PATH_SEGMENT.test(segment))) {
    throw refuse("A registry's path takes lower-case letters, digits and single separators, and no tag.");
  }
  return registry;
}

const NUMBER = "(0|[1-9]\\d*)";
const PRERELEASE_PART = `(${NUMBER}|\\d*[a-zA-Z-][0-9a-zA-Z-]*)`;
const VERSION = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(-${PRERELEASE_PART}(\\.${PRERELEASE_PART})*)?$`);
const MAX_TAG_LENGTH = 128;

/** The tag of a version, as in `v1.2.3`. Crossplane resolves dependencies only among semantic versions. */
export function parseVersion(text: string): string {
  const version = text.replace(/^v/, "");
  if (version.length >= MAX_TAG_LENGTH || !VERSION.test(version)) {
    throw new Error("Give a semantic version with no build metadata, such as 1.2.3 or v1.2.3-rc.1.");
  }
  return `v${version}`;
}
