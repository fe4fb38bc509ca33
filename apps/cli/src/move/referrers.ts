/** The objects that stay where they are and refer to one that moves. */
import type { BoundKind } from "@hawser/binding";
import { isForbidden, keyOf } from "@hawser/kube";
import {
  asFields,
  asText,
  type ManagedObject,
  matchesQuery,
  ownerOf,
  type Reference,
  resourceOf,
} from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";
import { allKinds } from "../catalogue.ts";
import type { Cluster } from "./cluster.ts";
import { describeLocation, isReleased, type Location, type Move } from "./move.ts";
import { aim, canReach, type Pointer, pointersIn, targetOf } from "./references.ts";
import { locate, type Selection } from "./selection.ts";
import type { Step } from "./steps.ts";

export interface Referrers {
  steps: Step[];
  obstacles: string[];
  notes: string[];
}

const isOfKind = ({ target }: Reference, { table }: BoundKind): boolean =>
  target.family === table.family && target.kind === table.kind;

export async function findReferrers(cluster: Cluster, selection: Selection): Promise<Referrers> {
  const search = new ReferrerSearch(cluster, selection);
  for (const { kind } of await allKinds()) await search.lookAt(kind);
  return search;
}

class ReferrerSearch implements Referrers {
  readonly steps: Step[] = [];
  readonly obstacles: string[] = [];
  readonly notes: string[] = [];
  readonly #cluster: Cluster;
  readonly #selection: Selection;
  readonly #moving: Map<string, Move>;
  readonly #lists = new Map<BoundKind, Promise<ManagedObject[]>>();

  constructor(cluster: Cluster, selection: Selection) {
    this.#cluster = cluster;
    this.#selection = selection;
    this.#moving = new Map(selection.moves.map((move) => [ownerOf(move.source), move]));
  }

  async lookAt(kind: BoundKind): Promise<void> {
    const { moves } = this.#selection;
    const references = kind.table.references.filter((each) => moves.some((move) => isOfKind(each, move.kind)));
    if (references.length === 0) return;
    for (const object of await this.#objectsOf(kind)) {
      if (this.#moving.has(ownerOf(object))) continue;
      const location = locate(kind, object.metadata);
      for (const pointer of pointersIn(object, references)) {
        this.#followRefs(location, object, pointer);
        await this.#checkSelector(location, object, pointer);
      }
    }
  }

  #followRefs(location: Location, object: ManagedObject, { reference, refs, field, isLive }: Pointer): void {
    const { destinations } = this.#selection;
    const subject = `${field} of ${describeLocation(location)}`;
    for (const ref of refs) {
      const { now, then } = targetOf(object, reference, ref, destinations);
      if (!then) continue;
      const target = `${reference.target.kind} ${keyOf(now)}`;
      if (canReach(location.namespace, then)) {
        const repoint = (current: ManagedObject): void => {
          for (const each of pointersIn(current, [reference]).flatMap((pointer) => pointer.refs)) {
            const moved = targetOf(current, reference, each, destinations).then;
            if (moved) aim(each, location.namespace, moved);
          }
        };
        this.steps.push({
          does: `Point the reference in ${subject} at ${keyOf(then)}`,
          run: () => this.#cluster.editIfPresent(location, repoint),
        });
      } else if (isLive) {
        this.obstacles.push(`${subject} follows ${target}, and cannot into the other scope. Move them together`);
      } else this.notes.push(`${subject} keeps its value, but its reference to ${target} will lead nowhere`);
    }
  }

  /** A selector that selects on every pass would send its new choice to AWS. */
  async #checkSelector(location: Location, object: ManagedObject, pointer: Pointer): Promise<void> {
    const { reference, selector, field, always } = pointer;
    const move = this.#selection.moves.find((each) => isOfKind(reference, each.kind) && !isReleased(each));
    // What has a controller does not move.
    if (!move || !selector || !always || selector.matchControllerRef === true) return;
    const own = object.metadata.namespace;
    const query = {
      namespace: own && (asText(selector.namespace) ?? own),
      labels: asFields(selector.matchLabels) as Record<string, string>,
    };
    const chosenFrom = (objects: ManagedObject[]): string => {
      const matches = objects.filter((each) => canReach(own, each.metadata) && matchesQuery(each, query));
      const byName = matches.sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
      const chosen = byName.slice(0, reference.many ? undefined : 1).map(({ metadata }) => metadata.uid);
      return chosen.sort().join();
    };
    const before = await this.#objectsOf(move.kind);
    const after = before.map((each) => {
      const to = this.#moving.get(ownerOf(each))?.to;
      return to ? { ...each, metadata: { ...each.metadata, name: to.name, namespace: to.namespace } } : each;
    });
    if (chosenFrom(before) === chosenFrom(after)) return;
    this.obstacles.push(
      `${field} of ${describeLocation(location)} selects on every pass, and would then select another ` +
        `${reference.target.kind}. Move them together, or take policy.resolve out of the selector`,
    );
  }

  /** In the scopes that the move touches, without the new objects that an earlier run has made. */
  #objectsOf(kind: BoundKind): Promise<ManagedObject[]> {
    return remembered(this.#lists, kind, async () => {
      const { moves } = this.#selection;
      const namespaces = new Set(moves.flatMap(({ from, to }) => [from.namespace, to.namespace]));
      const lists = [];
      if (namespaces.delete(undefined)) lists.push(this.#list(kind, false, []));
      if (namespaces.size > 0) lists.push(this.#list(kind, true, [...namespaces]));
      const successors = new Set(moves.map(({ occupant }) => occupant?.metadata.uid));
      return (await Promise.all(lists)).flat().filter(({ metadata }) => !successors.has(metadata.uid));
    });
  }

  /** Someone who may read only their own namespaces can still move between them. */
  async #list(kind: BoundKind, namespaced: boolean, own: (string | undefined)[]): Promise<ManagedObject[]> {
    const resource = resourceOf(kind.table, namespaced);
    try {
      return await this.#cluster.list(resource, {});
    } catch (error) {
      if (!isForbidden(error) || !namespaced) throw error;
      this.notes.push(`you may not list ${resource.kind} in every namespace, so references from others are not known`);
      return (await Promise.all(own.map((namespace) => this.#cluster.list(resource, { namespace })))).flat();
    }
  }
}
