import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { cacheFolder, ensureEnvironment, type InstallOptions } from "@hawser/toolchain";
import type { Pins } from "./pins.ts";

/** A package as conda-forge built it. Its installed copy will not do, since that has the environment's path in it. */
export interface CondaPackage {
  name: string;
  version: string;
  build: string;
  license: string;
  /** Its platform, or noarch. */
  subdir: string;
  /** Holds the unpacked archive. */
  folder: string;
  /** For each of its files, the path that conda replaces in it when installing, if any. */
  placeholders: Map<string, string | undefined>;
}

type CondaRecord = Omit<CondaPackage, "folder" | "placeholders"> & { extracted_package_dir: string };

/** Downloads the pinned packages on first use, whatever platform this runs on. */
export async function ensurePackages({ subdir, packages }: Pins, options: InstallOptions): Promise<CondaPackage[]> {
  const ours = options.env ?? process.env;
  const env = {
    ...ours,
    CONDA_SUBDIR: subdir,
    CONDA_OVERRIDE_GLIBC: "2.34",
    CONDA_OVERRIDE_LINUX: "5.14",
    // `conda clean` empties the user's own package folder.
    CONDA_PKGS_DIRS: join(cacheFolder(ours), "image-downloads"),
  };
  const wanted = { name: `image-packages-${subdir}`, packages, size: "900 MB", programs: () => [] };
  const prefix = await ensureEnvironment(wanted, { ...options, env });
  const pinned = new Set(packages.map((pin) => pin.split("=")[0]));
  const records = join(prefix, "conda-meta");
  return readdirSync(records)
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => JSON.parse(readFileSync(join(records, name), "utf8")) as CondaRecord)
    .filter(({ name }) => pinned.has(name))
    .map((record) => unpacked(record, prefix));
}

function unpacked(
  { name, version, build, license, subdir, extracted_package_dir }: CondaRecord,
  prefix: string,
): CondaPackage {
  const listing = join(extracted_package_dir, "info", "paths.json");
  if (!existsSync(listing)) throw new Error(`${listing} is gone. Delete ${prefix} to download it again.`);
  const { paths } = JSON.parse(readFileSync(listing, "utf8")) as {
    paths: { _path: string; prefix_placeholder?: string }[];
  };
  const placeholders = new Map(paths.map((path) => [path._path, path.prefix_placeholder]));
  return { name, version, build, license, subdir, folder: realpathSync(extracted_package_dir), placeholders };
}

/** A package's binary file, through any symbolic link, as it would be if installed in `prefix`. */
export function readBinary({ folder, placeholders }: CondaPackage, path: string, prefix: string): Buffer {
  const file = realpathSync(join(folder, path));
  const placeholder = placeholders.get(relative(folder, file));
  const bytes = readFileSync(file);
  return placeholder === undefined ? bytes : relocate(bytes, placeholder, prefix);
}

/** Each C string keeps its place and its length, so the shorter path is padded with zeros. */
export function relocate(bytes: Buffer, placeholder: string, prefix: string): Buffer {
  const copy = Buffer.from(bytes);
  for (let at = copy.indexOf(placeholder); at >= 0; at = copy.indexOf(placeholder, at + 1)) {
    const end = copy.indexOf(0, at);
    const moved = copy.toString("latin1", at, end).replaceAll(placeholder, prefix);
    copy.fill(0, at, end).write(moved, at, "latin1");
  }
  return copy;
}
