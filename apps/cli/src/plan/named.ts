/** The objects that `--delete` names: in files, or as `kind/name`. */
import { existsSync } from "node:fs";
import { type KubeObject, qualifiedName } from "@hawser/kube";
import { findKind } from "../catalogue.ts";
import { type Manifest, ManifestError } from "../manifests/manifest.ts";
import { nothingIn, readManifests } from "../manifests/read.ts";
import { reportReading } from "../manifests/report.ts";
import { meansType, parseObjectName } from "../object-name.ts";
import { controllerOf, idOf, isNamespaceObject, labelOf, stubOf, typeOf } from "./identity.ts";
import { allScopedKinds, type Inventory, storedResourceOf } from "./inventory.ts";

export interface Names {
  manifests: Manifest[];
  kindsAndNames: string[];
}

/** Only the names in the files count, so the rest of them is not checked. */
export function readNames(args: readonly string[]): Names {
  const isPath = (arg: string): boolean => !parseObjectName(arg) || /\.(ya?ml|json)$/i.test(arg) || existsSync(arg);
  const paths = args.filter(isPath);
  const { manifests, problems, ...notes } = readManifests(paths);
  reportReading(notes);
  if (problems.length > 0) throw new ManifestError(problems);
  if (paths.length > 0 && manifests.length === 0) throw new ManifestError(nothingIn(paths));
  return { manifests, kindsAndNames: args.filter((arg) => !paths.includes(arg)) };
}

/** Those that are managed resources or may have some under them, as stored. */
export async function findNamed(
  { manifests, kindsAndNames }: Names,
  namespace: string,
  inventory: Inventory,
): Promise<{ named: KubeObject[]; warnings: string[] }> {
  const inFiles = manifests.map(async ({ object, generatedName }) => {
    const known = await findKind(object);
    const stub = stubOf({ ...object, ...object.metadata });
    if (!stub || generatedName || !(known ?? mayHaveManaged(stub))) return [];
    if (!known) return [await inventory.resolve(stub, namespace)];
    const key = { name: stub.metadata.name, namespace: stub.metadata.namespace ?? namespace };
    const stored = await inventory.get(storedResourceOf(known), key);
    // A rendered object's name may be made up. Its composite stands for it.
    return stored ?? (controllerOf(object) ? [] : stub);
  });
  const byName = kindsAndNames.map((arg) => byKindAndName(arg, namespace, inventory));
  const all = (await Promise.all([...byName, ...inFiles])).flat();
  const missing = all.filter(({ metadata }) => metadata.uid === undefined);
  return {
    named: all.filter((object) => !missing.includes(object)),
    warnings: missing.map(
      (object) => `${labelOf(object)} was not found in the cluster, so its deletion is not planned`,
    ),
  };
}

/** Kubernetes' own kinds and other providers' resources compose nothing. */
function mayHaveManaged(object: KubeObject): boolean {
  return isNamespaceObject(object) || !/^[^.]*$|\.k8s\.io$|(^|\.)aws(\.m)?\.upbound\.io$/.test(typeOf(object).group);
}

async function byKindAndName(arg: string, namespace: string, inventory: Inventory): Promise<KubeObject> {
  const { kind = "", group, name = "" } = parseObjectName(arg) ?? {};
  if (group === undefined && ["namespace", "namespaces", "ns"].includes(kind)) {
    return inventory.resolve({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
  }

  const resources = (await allScopedKinds()).map(storedResourceOf).filter((each) => meansType({ kind, group }, each));
  const stored = await Promise.all(resources.map((resource) => inventory.get(resource, { name, namespace })));
  const found = stored.filter((object) => object !== undefined);
  // Kinds that were only guessed at need not be readable.
  if (found.length > 0) for (const resource of resources) inventory.forbidden.delete(qualifiedName(resource));
  else if (resources.length === 0) {
    const lineages = await Promise.all((await inventory.managed()).map(({ object }) => inventory.lineageOf(object)));
    for (const owner of new Map(lineages.flat().map((each) => [idOf(each), each])).values()) {
      const isHere = owner.metadata.name === name && (owner.metadata.namespace ?? namespace) === namespace;
      const type = isHere ? await inventory.resourceOf(typeOf(owner)) : undefined;
      if (isHere && meansType({ kind, group }, type ?? { ...typeOf(owner), plural: "" })) found.push(owner);
    }
  }

  const [first, second] = found;
  if (!first) {
    const doubt = inventory.forbidden.size > 0 ? " that you may read" : "";
    throw new Error(
      `--delete ${arg}: there is no such file, and no such managed resource or owner of one${doubt}, ` +
        `in namespace ${namespace} or cluster-scoped`,
    );
  }
  if (!second) return first;
  const choices = found.map((each) => `${kind}.${typeOf(each).group}/${name}`);
  throw new Error(`--delete ${arg} could mean ${choices.join(" or ")}`);
}
