/** What the dry run of one object sees of the others. */
import { type KubeObject, keyOf, type ObjectKey } from "@hawser/kube";
import { asText, blocksAt, isFields, matchesQuery, type ObjectQuery, type ObjectType } from "@hawser/runtime";
import type { Indexer, Indexes, Secret, Surroundings } from "@hawser/runtime";
import { UNSEEN_SECRET } from "../manifests/placeholders.ts";
import { type Given, isSubject, type Objects, type Subject } from "./objects.ts";
import { AFTER_APPLY, ONLY_IN_CLUSTER, withMarks } from "./unknown.ts";

/** An object of the files as its own plan leaves it. `pending` says that its resource is yet to be made. */
export type Outlook = (subject: Subject) => Promise<{ object: KubeObject; pending: boolean }>;

const SECRET = { group: "", kind: "Secret" };

export class PlannedSurroundings implements Surroundings {
  /** Objects and Secrets that only a cluster could show, when there is none. */
  readonly unseenTargets = new Set<string>();
  readonly unseenSecrets = new Set<string>();
  /** Kinds that the user may not list across the cluster. */
  readonly unlistedKinds = new Set<string>();
  readonly #subject: Pick<Subject, "kind" | "object">;
  readonly #objects: Objects;
  readonly #outlook: Outlook;

  constructor(subject: Pick<Subject, "kind" | "object">, objects: Objects, outlook: Outlook) {
    this.#subject = subject;
    this.#objects = objects;
    this.#outlook = outlook;
  }

  async get(type: ObjectType, key: ObjectKey): Promise<KubeObject | undefined> {
    const given = this.#objects.givenAt(type, key);
    if (type.kind.endsWith("ProviderConfig")) return this.#config(type, key, given);
    if (given) return this.#target(given);
    if (this.#objects.hasCluster) return this.#objects.stored(type, key);
    return this.#unseen(type, key, `${type.kind} "${key.name}"`);
  }

  async select(type: ObjectType, query: ObjectQuery): Promise<KubeObject[]> {
    const given = this.#objects.inFiles(type).filter(({ object }) => matchesQuery(object, query));
    if (given.length === 0 && !this.#objects.hasCluster) {
      const what = `any ${type.kind} with the labels ${JSON.stringify(query.labels)}`;
      return [this.#unseen(type, { name: ONLY_IN_CLUSTER, namespace: query.namespace }, what)];
    }
    const stored = (await this.#objects.others(type, query.namespace)).filter((object) => matchesQuery(object, query));
    const all = [...(await Promise.all(given.map((each) => this.#target(each)))), ...stored];
    return all.sort((a, b) => (keyOf(a.metadata) < keyOf(b.metadata) ? -1 : 1));
  }

  async all(type: ObjectType): Promise<KubeObject[]> {
    return [...(await this.#everyOf(type)).cache.values()];
  }

  async lookUp(type: ObjectType, index: Indexer, keys: string[]): Promise<KubeObject[]> {
    return (await this.#everyOf(type)).lookUp(index, keys);
  }

  async secret(key: { namespace: string; name: string }): Promise<Secret | undefined> {
    const given = this.#objects.givenAt(SECRET, key);
    if (given) return this.#objects.applied(given);
    if (this.#objects.hasCluster) return this.#objects.stored(SECRET, key);
    this.unseenSecrets.add(keyOf(key));
    const filler = Buffer.from(UNSEEN_SECRET).toString("base64");
    const data = Object.fromEntries(this.#secretKeys().map((name) => [name, filler]));
    return { apiVersion: "v1", kind: "Secret", metadata: key, data };
  }

  async #everyOf(type: ObjectType): Promise<Indexes> {
    const { indexes, isComplete } = await this.#objects.everyOf(type);
    if (!isComplete) this.unlistedKinds.add(`${type.kind}.${type.group}`);
    return indexes;
  }

  /** Only its rules for tags count, since the credentials are the user's. Without a cluster it is taken to exist. */
  async #config(type: ObjectType, key: ObjectKey, given: Given | undefined): Promise<KubeObject | undefined> {
    if (given) return this.#objects.applied(given);
    if (this.#objects.hasCluster) return this.#objects.stored(type, key);
    return { ...blank(type, key), spec: {} } as KubeObject;
  }

  async #target(given: Given): Promise<KubeObject> {
    if (isSubject(given)) {
      const { object, pending } = await this.#outlook(given);
      return pending ? this.#marked(object, AFTER_APPLY) : object;
    }
    // Another provider's object. A file tells its spec and perhaps its external name, but never its status.
    const object = await this.#objects.applied(given);
    if (this.#objects.hasCluster) return this.#marked(object, AFTER_APPLY);
    this.unseenTargets.add(`the status of ${object.kind} "${object.metadata.name}"`);
    return this.#marked(object, ONLY_IN_CLUSTER);
  }

  #marked(target: KubeObject, mark: string): KubeObject {
    return withMarks(target, this.#subject.kind.table.references, mark);
  }

  #unseen(type: ObjectType, key: ObjectKey, what: string): KubeObject {
    this.unseenTargets.add(what);
    const target = blank(type, key);
    // For all that the files tell, it meets `matchControllerRef` too.
    target.metadata.ownerReferences = this.#subject.object.metadata.ownerReferences;
    return this.#marked(target, ONLY_IN_CLUSTER);
  }

  #secretKeys(): string[] {
    const { forProvider, initProvider } = this.#subject.object.spec;
    return this.#subject.kind.table.secrets.flatMap(({ path }) =>
      blocksAt([forProvider, initProvider], path.slice(0, -1)).flatMap(({ block }) => {
        const ref = block[`${path.at(-1) ?? ""}SecretRef`];
        return (isFields(ref) ? asText(ref.key) : undefined) ?? [];
      }),
    );
  }
}

function blank({ group, kind }: ObjectType, { name, namespace }: ObjectKey): KubeObject {
  return { apiVersion: `${group}/v1beta1`, kind, metadata: { name, ...(namespace !== undefined && { namespace }) } };
}
