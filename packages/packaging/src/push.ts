import type { InstallOptions } from "@hawser/sandbox";
import { type BuildOptions, buildPackages, type BuiltPackage } from "./build.ts";
import { crane } from "./oci/crane.ts";

export interface PushOptions extends BuildOptions {
  registry: string;
  /** Lets a tag that holds another digest be moved. */
  overwrite?: boolean;
}

/**
 * Builds the packages for a registry and pushes them there, the config package first. Layouts that were built earlier
 * are never pushed, since their dependency may name another registry.
 */
export async function pushPackages(options: PushOptions): Promise<BuiltPackage[]> {
  const built = await buildPackages(options);
  if (!options.overwrite) await refuseToMoveTags(built, options);
  for (const { layout, reference } of built) {
    options.onProgress?.(`Pushing ${reference}`);
    await crane(["push", layout, reference], options);
  }
  return built;
}

/** Crossplane and the kubelet both cache by tag, so a moved tag can leave one's CRDs with the other's program. */
async function refuseToMoveTags(built: BuiltPackage[], options: InstallOptions): Promise<void> {
  for (const { reference, digest } of built) {
    const present = await publishedDigest(reference, options);
    if (present !== undefined && present !== digest) {
      throw new Error(`${reference} already holds another build. Choose a new --version, or pass --overwrite.`);
    }
  }
}

async function publishedDigest(reference: string, options: InstallOptions): Promise<string | undefined> {
  try {
    return await crane(["digest", reference], options);
  } catch (error) {
    // Some registries deny reading a repository that does not exist yet. Real lack of access fails the push itself.
    if (/MANIFEST_UNKNOWN|NAME_UNKNOWN|NOT_FOUND|DENIED|status code 40[34]/.test((error as Error).message))
      return undefined;
    throw error;
  }
}
