import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { cacheFolder, type InstallOptions } from "@hawser/toolchain";
import { type Files, makeLayer } from "../oci/layer.ts";
import type { Architecture, Base } from "../oci/types.ts";
import { condaComponent } from "../sbom/components.ts";
import { type CondaPackage, ensurePackages, readBinary } from "./conda-packages.ts";
import { interpreterOf, librariesOf, stripped } from "./elf.ts";
import { licenceFiles } from "./licences.ts";
import { PINS } from "./pins.ts";

/** The user and group that Crossplane runs a provider as. */
export const RUN_AS = 2000;

const PREFIX = "/usr";
const NODE = `${PREFIX}/bin/node`;
const CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt";

const SYSTEM_FILES: Files = {
  "etc/passwd": { content: `root:x:0:0::/:/sbin/nologin\nhawser:x:${RUN_AS}:${RUN_AS}::/nonexistent:/sbin/nologin\n` },
  "etc/group": { content: `root:x:0:\nhawser:x:${RUN_AS}:\n` },
  // Since glibc 2.34 both sources are part of libc itself.
  "etc/nsswitch.conf": { content: "passwd: files\ngroup: files\nhosts: files dns\n" },
  // Where OpenSSL looks, once relocated.
  "usr/ssl/cert.pem": { linkTo: CA_BUNDLE },
  "usr/ssl/certs": { linkTo: posix.dirname(CA_BUNDLE) },
  tmp: { folderMode: 0o1777 },
};

/** Node, the libraries that it links to and the CA certificates, all from conda-forge. Time zones come with ICU. */
export async function nodeBase(architecture: Architecture, options: InstallOptions): Promise<Base> {
  const packages = await ensurePackages(PINS[architecture], options);
  const certificates = find(packages, "ssl/cacert.pem");
  const files: Files = {
    ...SYSTEM_FILES,
    ...programFiles(packages),
    [CA_BUNDLE.slice(1)]: { content: readFileSync(join(certificates.owner.folder, certificates.path)) },
    ...licenceFiles(packages),
  };
  const layer = await makeLayer(files, join(cacheFolder(options.env), "image-layers"));
  return {
    architecture,
    layers: [layer],
    env: [`PATH=${PREFIX}/bin`],
    node: NODE,
    nodeVersion: find(packages, "bin/node").owner.version,
    components: packages.map((found) => condaComponent(found, found.subdir)),
  };
}

/** glibc's files are in a sysroot, under a folder named after the platform. */
function find(packages: CondaPackage[], wanted: string): { owner: CondaPackage; path: string } {
  const inSysroot = `/sysroot/lib64/${posix.basename(wanted)}`;
  for (const owner of packages) {
    const path = [...owner.placeholders.keys()].find((path) => path === wanted || path.endsWith(inSysroot));
    if (path !== undefined) return { owner, path };
  }
  throw new Error(`Node needs ${wanted}, which no pinned package holds. Add its package to pins.ts.`);
}

function programFiles(packages: CondaPackage[]): Files {
  const files: Files = {};
  const add = (wanted: string): Buffer => {
    const { owner, path } = find(packages, wanted);
    const content = stripped(readBinary(owner, path, PREFIX));
    files[`usr/${wanted}`] = { content, executable: true };
    for (const library of librariesOf(content)) if (!files[`usr/lib/${library}`]) add(`lib/${library}`);
    return content;
  };
  add(`lib/${posix.basename(interpreterOf(add("bin/node")))}`);
  // Node names its loader under one of these, and the loader searches the other two.
  return { ...files, lib: { linkTo: "usr/lib" }, lib64: { linkTo: "usr/lib" }, "usr/lib64": { linkTo: "lib" } };
}
