/** The repository's projects, found by their folders. Nx, ESLint and the type check all work from this list. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { familyFolder, projectRoot, providerFolder, sourceFamilies } from "@hawser/catalog";

export type Tag = "core" | "family" | "stand-in" | "tooling" | "test" | "app";

export interface Project {
  name: string;
  /** From the repository's root. */
  root: string;
  tag: Tag;
  /** The family that this package or provider belongs to. */
  family?: string;
}

/** What runs inside every provider. */
const CORE = ["network", "kube", "runtime", "aws", "binding"];

function tagOfShared(folder: string): Tag {
  if (CORE.includes(folder)) return "core";
  if (folder === "stand-in") return "stand-in";
  return folder === "testkit" ? "test" : "tooling";
}

const manifestOf = (root: string): string => join(projectRoot(), root, "package.json");

interface Manifest {
  name: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const readManifest = (root: string): Manifest | undefined =>
  existsSync(manifestOf(root)) ? (JSON.parse(readFileSync(manifestOf(root), "utf8")) as Manifest) : undefined;

export function dependenciesOf({ root }: Project): string[] {
  const manifest = readManifest(root);
  return Object.keys({ ...manifest?.dependencies, ...manifest?.devDependencies });
}

const packagesIn = (parent: string): string[] =>
  readdirSync(join(projectRoot(), parent)).filter((folder) => existsSync(manifestOf(`${parent}/${folder}`)));

function packageAt(root: string, tag: Tag, family?: string): Project[] {
  const manifest = readManifest(root);
  return manifest ? [{ name: manifest.name, root, tag, family }] : [];
}

function findProjects(): Project[] {
  const ofFamilies = sourceFamilies().flatMap((family) => [
    ...packageAt(familyFolder(family), "family", family),
    ...packageAt(providerFolder(family), "app", family),
  ]);
  const others = [
    ...packagesIn("packages").flatMap((folder) => packageAt(`packages/${folder}`, tagOfShared(folder))),
    ...packagesIn("apps").flatMap((folder) => packageAt(`apps/${folder}`, "app")),
    ...packageAt("codegen", "tooling"),
  ].filter(({ root }) => !ofFamilies.some((project) => project.root === root));
  return [
    ...others,
    ...ofFamilies,
    { name: "tools", root: "tools", tag: "tooling" },
    { name: "test", root: "test", tag: "test" },
  ];
}

export const PROJECTS: readonly Project[] = findProjects();

export const tagged = (...tags: Tag[]): Project[] => PROJECTS.filter(({ tag }) => tags.includes(tag));

/** The project that holds a path from the root. The root's own files belong to none. */
export const projectOf = (path: string): Project | undefined =>
  PROJECTS.find(({ root }) => `${path}/`.startsWith(`${root}/`));
