/** Finds the objects that the command line means, and where each goes. */
import type { BoundKind } from "@hawser/binding";
import { isUnserved, type ObjectKey } from "@hawser/kube";
import { ANNOTATIONS, annotation, type ManagedObject, resourceOf } from "@hawser/runtime";
import { allKinds } from "../catalogue.ts";
import { didYouMean } from "../manifests/spelling.ts";
import { meansType, parseObjectName } from "../object-name.ts";
import { checkMetadata } from "../validate/metadata.ts";
import type { Cluster } from "./cluster.ts";
import { blankAt, describeLocation, type Destinations, idOf, type Location, type Move } from "./move.ts";

export interface SelectionOptions {
  namespace?: string;
  selector?: string;
  all?: true;
  toName?: string;
  toNamespace?: string;
  toClusterScope?: true;
}

export interface Selection {
  moves: Move[];
  /** Of those, and of the moves that an earlier run has finished. */
  destinations: Destinations;
}

interface Named {
  kind: BoundKind;
  name: string;
  /** If a list has shown it already. */
  source?: ManagedObject;
}

export const locate = ({ table }: BoundKind, { name, namespace }: ObjectKey): Location => ({
  resource: resourceOf(table, namespace !== undefined),
  name,
  namespace,
});

export function checkSelection(words: readonly string[], options: SelectionOptions): void {
  const { selector, all, toName, toNamespace, toClusterScope } = options;
  if (words.length > 0 === ((selector ?? all) !== undefined)) {
    throw new Error("name the objects, such as instance/orders, or else give --selector or --all");
  }
  if (selector?.trim() === "") throw new Error("--selector is empty; --all moves every object");
  if ((toName ?? toNamespace ?? toClusterScope) === undefined) {
    throw new Error("say where to: --to-name, --to-namespace or --to-cluster-scope");
  }
  if (toName === undefined) return;
  if (words.length !== 1) throw new Error("--to-name takes one named object");
  const [flaw] = checkMetadata({ apiVersion: "", kind: "", metadata: { name: toName } });
  if (flaw) throw new Error(flaw.message.replace("metadata.name", "--to-name"));
}

export async function select(
  cluster: Cluster,
  words: readonly string[],
  options: SelectionOptions,
): Promise<Selection> {
  const { namespace, toName, toNamespace = namespace, toClusterScope } = options;
  const kinds = (await allKinds()).map(({ kind }) => kind);
  const named =
    words.length > 0 ? words.map((word) => parse(word, kinds, namespace)) : await list(cluster, kinds, options);
  const selection = { moves: [] as Move[], destinations: new Map<string, Location>() };
  for (const { kind, name, source: listed } of named) {
    const from = locate(kind, { name, namespace });
    const to = locate(kind, { name: toName ?? name, namespace: toClusterScope ? undefined : toNamespace });
    if (idOf(from) === idOf(to)) throw new Error(`${describeLocation(from)} is there already`);
    if (selection.destinations.has(idOf(from))) continue;
    selection.destinations.set(idOf(from), to);
    const [source, occupant] = [listed ?? (await read(cluster, from)), await read(cluster, to)];
    if (source) selection.moves.push({ kind, from, to, source, occupant });
    else if (!occupant || !annotation(occupant, ANNOTATIONS.movedFrom)?.startsWith(`${idOf(from)}#`)) {
      const hint = namespace === undefined ? "; for a namespaced object, give --namespace" : "";
      throw new Error(`${describeLocation(from)} does not exist${hint}`);
    }
  }
  return selection;
}

function read(cluster: Cluster, location: Location): Promise<ManagedObject | undefined> {
  return cluster.get(location).catch((error: unknown) => {
    if (!isUnserved(error)) throw error;
    const { kind, apiVersion } = blankAt(location);
    throw new Error(`the cluster does not serve ${kind} in ${apiVersion}: install its provider, or activate the kind`);
  });
}

function parse(word: string, kinds: readonly BoundKind[], namespace: string | undefined): Named {
  const { kind: type = "", group, name } = parseObjectName(word) ?? {};
  if (name === undefined) throw new Error(`"${word}" is not a kind and a name, such as instance/orders`);
  const meant = (within: string | undefined): BoundKind[] =>
    kinds.filter(({ table }) => meansType({ kind: type, group: within }, resourceOf(table, namespace !== undefined)));
  const [called, [kind, ...others]] = [meant(undefined), meant(group)];
  if (kind && others.length === 0) return { kind, name };
  if (called.length === 0) {
    throw new Error(`unknown kind ${type}${didYouMean(type, [...new Set(kinds.map(({ table }) => table.kind))])}`);
  }
  const choices = called.map(({ table }) => `${type}.${table.family}/${name}`).join(" or ");
  throw new Error(kind ? `say which ${type}: ${choices}` : `write ${choices}, with --namespace if it is namespaced`);
}

async function list(cluster: Cluster, kinds: readonly BoundKind[], options: SelectionOptions): Promise<Named[]> {
  const { namespace, selector: labelSelector } = options;
  const named: Named[] = [];
  for (const kind of kinds) {
    const objects = await cluster.list(resourceOf(kind.table, namespace !== undefined), { namespace, labelSelector });
    named.push(...objects.map((source) => ({ kind, name: source.metadata.name, source })));
  }
  return named;
}
