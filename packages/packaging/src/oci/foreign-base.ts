import { join, posix } from "node:path";
import type { InstallOptions } from "@hawser/toolchain";
import { imageComponent } from "../sbom/components.ts";
import { nodeVersionOf } from "./base-node.ts";
import { crane } from "./crane.ts";
import { readIndex, readJson } from "./layout.ts";
import { type Architecture, type Base, blobPath, type ImageConfig, type Manifest, MEDIA_TYPES } from "./types.ts";

const DOCKER_LAYER = "application/vnd.docker.image.rootfs.diff.tar.gzip";

export interface ForeignBase {
  /** An image that holds Node 20.19 or later. */
  image: string;
  /** Default: the image's entrypoint if that is Node, else `node` on its PATH. */
  node?: string;
}

/** Pulls one platform of somebody else's image into `folder`. */
export async function pullBase(
  { image, node }: ForeignBase,
  architecture: Architecture,
  folder: string,
  options: InstallOptions,
): Promise<Base> {
  await crane(["pull", "--format=oci", `--platform=linux/${architecture}`, "--", image, folder], options);
  const [entry] = await readIndex(folder);
  if (!entry) throw new Error(`${image} holds no image.`);
  const manifest = await readJson<Manifest>(folder, entry);
  const { config, rootfs, ...platform } = await readJson<ImageConfig>(folder, manifest.config);
  // A registry answers for an image without an index whatever platform was asked for.
  if (platform.os !== "linux" || platform.architecture !== architecture) {
    throw new Error(`${image} is for ${platform.os}/${platform.architecture}, not linux/${architecture}.`);
  }

  // The descriptors' annotations stay behind: Crossplane refuses an image in which two layers claim to be the package.
  const layers = manifest.layers.map(({ mediaType, digest, size }, position) => {
    const diffId = rootfs.diff_ids[position];
    if (diffId === undefined) throw new Error(`${image} has more layers than its configuration lists.`);
    const descriptor = { mediaType: mediaType === DOCKER_LAYER ? MEDIA_TYPES.layer : mediaType, digest, size };
    return { descriptor, diffId, file: join(folder, blobPath(digest)) };
  });
  const [entrypoint = ""] = config?.Entrypoint ?? [];
  const found = posix.basename(entrypoint) === "node" ? entrypoint : "node";
  const env = config?.Env ?? [];
  const nodeVersion = nodeVersionOf(image, env, (message) => options.onProgress?.(`warning: ${message}`));
  const components = [imageComponent(image, entry.digest)];
  return { architecture, layers, env, node: node ?? found, nodeVersion, components };
}
