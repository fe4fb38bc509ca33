import { messageOf } from "@hawser/runtime";
import type { InstallOptions } from "@hawser/toolchain";
import { type BuildOptions, buildPackages, type BuiltPackage } from "./build.ts";
import { crane } from "./oci/crane.ts";
import { publishSbom } from "./sbom/publish.ts";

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
  for (const one of built) {
    options.onProgress?.(`Pushing ${one.reference}`);
    await crane(["push", one.layout, one.reference], options);
    // Older registries refuse such artifacts, and the package works without.
    await publishSbom(one, options).catch((error: unknown) => {
      options.signal?.throwIfAborted();
      options.onProgress?.(`warning: its SBOM was not published, and is in ${one.sbom}: ${messageOf(error)}`);
    });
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
