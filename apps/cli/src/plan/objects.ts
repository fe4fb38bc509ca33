/** The objects as they would be after the apply: the files', over the cluster's if there is one. */
import { isForbidden, type KubeClient, type KubeObject, type ObjectKey, type Resource } from "@hawser/kube";
import { asFields, convertObject, type ManagedObject, mapValues, MissingKindError } from "@hawser/runtime";
import { Indexes, messageOf, type ObjectType, type Secret } from "@hawser/runtime";
import pLimit from "p-limit";
import { remembered } from "../aws/memo.ts";
import { type CataloguedKind, findKind } from "../catalogue.ts";
import type { CheckedManifest } from "../manifests/validate.ts";
import { checkMetadata } from "../validate/metadata.ts";
import { brokenRules } from "../validate/rules.ts";
import { idOf, typeOf } from "./identity.ts";
import { applyOver, composeOver } from "./merge.ts";

export interface PlanManifest extends CheckedManifest {
  /** Crossplane applies it, for this composite. */
  composed?: { composite: string; resourceName: string };
}

export interface Given {
  manifest: PlanManifest;
  object: KubeObject;
}

/** A managed resource of the files. Both objects are at the stored version. */
export interface Subject extends Given, CataloguedKind {
  object: ManagedObject;
  stored: ManagedObject | undefined;
  /** Why the API server would not take it. */
  rejections: string[];
}

interface Population {
  indexes: Indexes;
  isComplete: boolean;
}

const CONCURRENT_READS = 8;

const typeKey = ({ group, kind }: ObjectType): string => `${kind}.${group}`;

const mergeOf = ({ composed }: PlanManifest): typeof applyOver => (composed ? composeOver : applyOver);

export const isSubject = (given: Given): given is Subject => "family" in given;

export class Objects {
  readonly managed: Subject[] = [];
  readonly #cluster: KubeClient | undefined;
  /** By type, and by type and name. */
  readonly #given = new Map<string, Given[]>();
  readonly #resources = new Map<string, Promise<Resource | undefined>>();
  readonly #lists = new Map<string, Promise<KubeObject[]>>();
  readonly #gets = new Map<string, Promise<KubeObject | undefined>>();
  /** Stored objects as the change's deletions leave them. Undefined for one that is gone. */
  readonly #replaced = new Map<string, KubeObject | undefined>();
  readonly #populations = new Map<string, Promise<Population>>();
  readonly #limit = pLimit(CONCURRENT_READS);

  private constructor(cluster: KubeClient | undefined) {
    this.#cluster = cluster;
  }

  static async of(manifests: readonly PlanManifest[], namespace: string, cluster?: KubeClient): Promise<Objects> {
    const objects = new Objects(cluster);
    for (const given of await Promise.all(manifests.map((manifest) => objects.#admit(manifest, namespace)))) {
      const type = typeKey(typeOf(given.object));
      for (const key of [type, `${type} ${given.object.metadata.name}`]) {
        remembered(objects.#given, key, () => []).push(given);
      }
      if (isSubject(given)) objects.managed.push(given);
    }
    return objects;
  }

  get hasCluster(): boolean {
    return this.#cluster !== undefined;
  }

  inFiles(type: ObjectType): Given[] {
    return this.#given.get(typeKey(type)) ?? [];
  }

  givenAt(type: ObjectType, { name, namespace }: ObjectKey): Given | undefined {
    const namesakes = this.#given.get(`${typeKey(type)} ${name}`) ?? [];
    return namesakes.find(({ object: { metadata } }) => (metadata.namespace ?? namespace) === namespace);
  }

  replaceStored(object: KubeObject, replacement: KubeObject | undefined): void {
    this.#replaced.set(idOf(object), replacement);
    this.#populations.clear();
  }

  /** The files' objects of a type, and the other stored ones. */
  everyOf(type: ObjectType): Promise<Population> {
    return remembered(this.#populations, typeKey(type), async () => {
      let isComplete = true;
      const stored = await this.others(type).catch((error: unknown) => {
        // Someone who may read only their own namespace can still plan.
        if (isForbidden(error)) isComplete = false;
        else unlessMissingKind(error);
        return [];
      });
      return { indexes: new Indexes([...this.inFiles(type).map(({ object }) => object), ...stored]), isComplete };
    });
  }

  /** Throws `MissingKindError` as a provider's store does. */
  async stored(type: ObjectType, key: ObjectKey): Promise<KubeObject | undefined> {
    const stored = await remembered(this.#gets, JSON.stringify([typeKey(type), key.namespace, key.name]), async () => {
      const resource = await this.#resourceOf(type);
      return resource && this.#limit(() => this.#cluster?.get(resource, key));
    });
    return stored && this.#current(stored);
  }

  /** The stored objects that the files do not replace. */
  async others(type: ObjectType, namespace?: string): Promise<KubeObject[]> {
    const listed = await remembered(this.#lists, `${typeKey(type)} ${namespace ?? ""}`, async () => {
      const resource = await this.#resourceOf(type);
      return (resource && (await this.#cluster?.list(resource, { namespace }))) ?? [];
    });
    return listed
      .filter(({ metadata }) => !this.givenAt(type, metadata))
      .flatMap((object) => this.#current(object) ?? []);
  }

  /** An object of the files that is not planned, over its stored self. Reading that waits until someone needs it. */
  async applied({ manifest, object }: Given): Promise<KubeObject> {
    const stored = await this.stored(typeOf(object), object.metadata).catch(unlessMissingKind);
    return mergeOf(manifest)(stored, object.apiVersion === "v1" && object.kind === "Secret" ? encoded(object) : object);
  }

  #current(stored: KubeObject): KubeObject | undefined {
    return this.#replaced.size > 0 && this.#replaced.has(idOf(stored)) ? this.#replaced.get(idOf(stored)) : stored;
  }

  async #admit(manifest: PlanManifest, defaultNamespace: string): Promise<Given | Subject> {
    const { apiVersion, kind, metadata } = manifest.object;
    const known = await findKind(manifest.object);
    const namespaced = manifest.crd ? manifest.crd.spec.scope === "Namespaced" : /^v1$|\.m\./.test(apiVersion);
    const namespace = namespaced ? metadata.namespace || defaultNamespace : undefined;
    const object = { ...manifest.object, metadata: { ...metadata, namespace } } as ManagedObject;
    if (!known) return { manifest, object };

    const { family, kind: bound } = known;
    const { group } = typeOf(object);
    const version = apiVersion.slice(group.length + 1);
    const conversion = family.conversions.find((each) => each.group === group && each.kind === kind);
    const current = (any: ManagedObject): ManagedObject =>
      conversion ? convertObject(conversion, any, bound.table.versions.cluster) : any;
    // Read in the manifest's version, which is the one that the merge happens in.
    const resource = { group, version, kind, plural: bound.table.plural, namespaced };
    const stored = await this.#limit(() => this.#cluster?.get<ManagedObject>(resource, object.metadata));
    const applied = mergeOf(manifest)(stored, object);
    const schema = manifest.crd?.spec.versions.find(({ name }) => name === version)?.schema.openAPIV3Schema ?? {};
    const rejections = [...checkMetadata(manifest.object), ...brokenRules(applied, schema)].map(
      ({ message }) => message,
    );
    try {
      return { ...known, manifest, object: current(applied), stored: stored && current(stored), rejections };
    } catch (error) {
      return { ...known, manifest, object: applied, stored, rejections: [...rejections, messageOf(error)] };
    }
  }

  async #resourceOf(type: ObjectType): Promise<Resource | undefined> {
    const cluster = this.#cluster;
    if (!cluster) return undefined;
    const resource = await remembered(this.#resources, typeKey(type), () => cluster.discover(type.group, type.kind));
    if (!resource) throw new MissingKindError(type);
    return resource;
  }
}

export function unlessMissingKind(error: unknown): undefined {
  if (error instanceof MissingKindError) return undefined;
  throw error;
}

/** The API server stores `stringData` as `data`. */
function encoded(secret: KubeObject): Secret {
  const { stringData, data, ...rest } = asFields(secret);
  const plain = mapValues(asFields(stringData), (text) => Buffer.from(String(text)).toString("base64"));
  return { ...rest, data: { ...asFields(data), ...plain } } as Secret;
}
