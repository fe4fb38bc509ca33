/** Which imports may cross from one project to another, by the projects' tags. */
import { posix } from "node:path";
import { dependenciesOf, type Project, projectOf, PROJECTS } from "./projects.ts";

/** What each shared package may import. Each names only packages above it, so there is no cycle. */
export const LAYERS: Record<string, string[]> = {
  network: [],
  kube: ["network"],
  runtime: ["kube"],
  aws: ["network", "runtime"],
  binding: ["runtime", "aws"],
  toolchain: [],
  catalog: ["kube"],
  "stand-in": ["catalog", "toolchain"],
  sandbox: ["catalog", "kube", "stand-in", "toolchain"],
  packaging: ["catalog", "runtime", "toolchain"],
  codegen: ["aws", "binding", "catalog", "runtime", "toolchain"],
  tools: ["catalog", "runtime"],
  "provider-config": ["runtime"],
  cli: ["aws", "binding", "catalog", "kube", "packaging", "runtime", "toolchain"],
};

const FAMILY_API = ["runtime", "aws", "binding"];
const SANDBOX_COMMANDS = /^apps\/cli\/src\/sandbox(ctl)?\//;
const BUILD_SCRIPT = /^apps\/[^/]+\/[^/]+$/;

const shortName = ({ name }: Project): string => name.replace("@hawser/", "");
const isTest = (path: string): boolean => /\.(test|slow)\.ts$|\/test\//.test(path) || projectOf(path)?.tag === "test";
const isStandIn = (path: string, { root, tag }: Project): boolean =>
  tag === "family" && path.startsWith(`${root}/stand-in/`);

function allowedIn(file: string, project: Project): string[] {
  if (isStandIn(file, project)) return ["stand-in"];
  if (project.tag === "family") return FAMILY_API;
  if (project.family !== undefined) return [...FAMILY_API, project.family];
  return [...(LAYERS[shortName(project)] ?? []), ...(SANDBOX_COMMANDS.test(file) ? ["sandbox", "stand-in"] : [])];
}

function sdkViolation(project: Project, sdk: string): string | undefined {
  if (project.tag === "core" && shortName(project) !== "aws") return `${project.root} must not know the AWS SDK.`;
  if (project.tag !== "family" || dependenciesOf(project).includes(sdk)) return undefined;
  return `A family imports only the SDK clients in its own package.json, and ${sdk} is not there.`;
}

function innerViolation(file: string, path: string, project: Project): string | undefined {
  if (isTest(path)) return "Source must not import test code.";
  if (isStandIn(file, project) === isStandIn(path, project)) return undefined;
  return "A family and its stand-in share no code: a fake made from the provider would prove nothing.";
}

/** Why `file`, a path from the root, may not import `specifier`, if it may not. */
export function boundaryViolation(file: string, specifier: string): string | undefined {
  const from = projectOf(file);
  if (!from) return undefined;
  const path = specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : undefined;
  const packageName = specifier.split("/", 2).join("/");
  const to = path === undefined ? PROJECTS.find(({ name }) => name === packageName) : projectOf(path);

  if (from.family !== undefined && to?.family !== undefined && from.family !== to.family) {
    return `No family imports another. What ${from.family} and ${to.family} share belongs in a shared package.`;
  }
  if (isTest(file)) return undefined;
  if (packageName.startsWith("@aws-sdk/")) return sdkViolation(from, packageName);
  if (!to) return undefined;
  if (to === from) return innerViolation(file, path ?? `${to.root}/`, from);
  if (BUILD_SCRIPT.test(file) && (to.tag === "tooling" || to.tag === "stand-in")) return undefined;
  if (path !== undefined) return "Import another package by its name.";

  const allowed = allowedIn(file, from);
  if (allowed.includes(shortName(to))) return undefined;
  return `Of the workspace's packages, this ${from.tag} code may import ${allowed.join(", ") || "none"}.`;
}
