import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { FAMILIES, type Family, projectRoot, ProviderBuilds } from "@hawser/catalog";
import { NODE_ENVIRONMENT, nodeFlagsFor } from "@hawser/runtime";
import { type InstallOptions, makeTempFolder } from "@hawser/toolchain";
import { type Flavour, type PackageId, packageName, parseRegistry, parseVersion, repositoryOf } from "./names.ts";
import { thirdPartyNotices } from "./notices.ts";
import { type ForeignBase, pullBase } from "./oci/foreign-base.ts";
import { makeLayer } from "./oci/layer.ts";
import { compressedSize, type Image, writeLayout } from "./oci/layout.ts";
import { type Architecture, ARCHITECTURES, type Base, DEFAULT_ARCHITECTURES, type Layer } from "./oci/types.ts";
import { describePackage, LICENCE, packageFile, type Release } from "./package-file.ts";
import { nodeBase, RUN_AS } from "./runtime/node-layer.ts";
import { npmComponents } from "./sbom/components.ts";
import { SBOM_FILE, sbomOf } from "./sbom/document.ts";

export const MIB = 1024 * 1024;
export const MAX_IMAGE_BYTES = 60 * MIB;

/** Nobody can own a name under `.invalid`, so a package that is built for no registry cannot pull a stranger's code. */
export const NO_REGISTRY = "registry.invalid/hawser";

const PROGRAM = "hawser/provider.mjs";

export interface BuildOptions extends InstallOptions {
  /** Where the packages will be, which their dependency on the config package must name. */
  registry?: string;
  /** Default: the project's. */
  version?: string;
  /** Default: all. */
  families?: readonly Family[];
  /** Default: amd64. Several make a multi-platform index. */
  architectures?: readonly Architecture[];
  /** Takes the place of the Node layer. The size limit then does not apply. */
  base?: ForeignBase;
  builds?: ProviderBuilds;
  /** Layouts go in `provider-<family>/dist` under this folder. Default: `apps`. */
  output?: string;
}

export interface BuiltPackage extends PackageId, Release {
  /** The folder of its OCI layout. */
  layout: string;
  /** The one place that it may be pushed to. */
  reference: string;
  digest: string;
  /** Compressed, of its largest platform. */
  bytes: number;
  /** The file of its CycloneDX bill of materials. */
  sbom: string;
}

/** Builds both flavours of each provider as OCI layouts. The config package comes first. */
export async function buildPackages(options: BuildOptions = {}): Promise<BuiltPackage[]> {
  const {
    families = FAMILIES,
    architectures = DEFAULT_ARCHITECTURES,
    builds = new ProviderBuilds(),
    onProgress,
  } = options;
  const release = {
    registry: parseRegistry(options.registry ?? NO_REGISTRY),
    version: parseVersion(options.version ?? projectVersion()),
  };
  // A missing build should fail before anything is downloaded.
  for (const family of families) builds.bundle(family);

  const store = makeTempFolder("layers");
  try {
    const bases: Base[] = [];
    for (const architecture of ARCHITECTURES.filter((known) => architectures.includes(known))) {
      onProgress?.(`Preparing ${options.base?.image ?? "Node"} for ${architecture}`);
      const pulled = join(store.path, architecture);
      bases.push(
        await (options.base ? pullBase(options.base, architecture, pulled, options) : nodeBase(architecture, options)),
      );
    }

    const built: BuiltPackage[] = [];
    for (const family of [...new Set(families)].sort((a, b) => Number(b === "config") - Number(a === "config"))) {
      const program = await programLayer(family, builds, store.path);
      const bundled = npmComponents(readFileSync(builds.bundle(family), "utf8"));
      if (!bundled)
        onProgress?.(`warning: ${builds.bundle(family)} does not list its npm packages, so its SBOM has none.`);
      const components = [...bases.flatMap((base) => base.components), ...(bundled ?? [])];
      for (const flavour of flavoursOf(family)) {
        const id = { family, flavour };
        const contents = await packageLayer(packageFile(id, release, builds.crds(family)), store.path);
        const images = bases.map((base) => imageOf(id, release, base, [program, contents]));
        const bytes = Math.max(...images.map(compressedSize));
        if (!options.base) checkSize(id, bytes);
        const layout = layoutFolder(id, options.output);
        const digest = await writeLayout(layout, images, release.version);
        const reference = `${repositoryOf(release.registry, id)}:${release.version}`;
        const sbom = join(layout, SBOM_FILE);
        writeFileSync(sbom, sbomOf({ reference, digest }, components));
        built.push({ ...id, ...release, layout, reference, digest, bytes, sbom });
      }
    }
    return built;
  } finally {
    await store.remove();
  }
}

function checkSize(id: PackageId, bytes: number): void {
  if (bytes <= MAX_IMAGE_BYTES) return;
  const size = (bytes / MIB).toFixed(1);
  throw new Error(`${packageName(id)} is ${size} MiB compressed, over the limit of ${MAX_IMAGE_BYTES / MIB} MiB.`);
}

function projectVersion(): string {
  return (JSON.parse(readFileSync(join(projectRoot(), "package.json"), "utf8")) as { version: string }).version;
}

function flavoursOf(family: Family): Flavour[] {
  return family === "config" ? ["standalone"] : ["standalone", "beside-upstream"];
}

function layoutFolder({ family, flavour }: PackageId, output = join(projectRoot(), "apps")): string {
  return resolve(output, `provider-${family}`, "dist", flavour === "standalone" ? "image" : `image-${flavour}`);
}

function programLayer(family: Family, builds: ProviderBuilds, store: string): Promise<Layer> {
  const root = projectRoot();
  const files = {
    [PROGRAM]: { content: readFileSync(builds.bundle(family)) },
    "hawser/LICENSE": { content: readFileSync(join(root, "LICENSE")) },
    "hawser/THIRD-PARTY-NOTICES": { content: thirdPartyNotices(join(root, "apps", `provider-${family}`)) },
  };
  return makeLayer(files, store);
}

/** The annotation lets Crossplane download this layer alone. */
async function packageLayer(content: string, store: string): Promise<Layer> {
  const layer = await makeLayer({ "package.yaml": { content } }, store);
  return { ...layer, descriptor: { ...layer.descriptor, annotations: { "io.crossplane.xpkg": "base" } } };
}

function imageOf(id: PackageId, { version }: Release, base: Base, layers: Layer[]): Image {
  const config = {
    User: `${RUN_AS}:${RUN_AS}`,
    Env: [...base.env, ...Object.entries(NODE_ENVIRONMENT).map(([name, value]) => `${name}=${value}`)],
    // All in the entrypoint, since a runtime config's `args` replace the command.
    Entrypoint: [base.node, ...nodeFlagsFor(base.nodeVersion), `/${PROGRAM}`],
    WorkingDir: "/",
    Labels: {
      "org.opencontainers.image.title": packageName(id),
      "org.opencontainers.image.description": describePackage(id),
      "org.opencontainers.image.version": version,
      "org.opencontainers.image.licenses": LICENCE,
    },
  };
  return { architecture: base.architecture, layers: [...base.layers, ...layers], config };
}
