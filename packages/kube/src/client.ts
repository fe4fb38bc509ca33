import { isNotFound, isUnserved } from "./errors.ts";
import { configFromEnvironment, configFromFiles, type KubeConfig } from "./kubeconfig.ts";
import { ListSplitter } from "./list-splitter.ts";
import { type CallOptions, parseJson, Requests } from "./requests.ts";
import { apiVersionOf, collectionPath, groupPath, keyOf, objectPath, qualifiedName, versionPath } from "./resources.ts";
import { refusal, type Status } from "./status.ts";
import { Transport, type HttpRequest, type TransportOptions } from "./transport.ts";
import type { JsonPatchOperation, KubeObject, ObjectKey, Resource } from "./types.ts";

export interface ClientOptions extends TransportOptions {
  /** For each request, from connecting to the last byte. 30 s by default. */
  timeoutMs?: number;
}

export type { CallOptions };

export interface GetOptions extends CallOptions {
  metadataOnly?: boolean | undefined;
}

export interface ListOptions extends GetOptions {
  namespace?: string | undefined;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  pageSize?: number | undefined;
  /**
   * Lets the API server answer from its watch cache, which is several times faster than etcd and may trail it as a
   * watch does. The answer comes in one piece, so pages are cut as it arrives, and only the last has a resourceVersion.
   */
  fromCache?: boolean | undefined;
}

export interface WatchOptions extends ListOptions {
  resourceVersion: string;
  /** When the server should end the watch. */
  timeoutSeconds: number;
  /** How long a silence means that the connection is dead. */
  stallMs: number;
  /** Called when the server has accepted the watch. */
  onOpen?: () => void;
}

export interface PatchOptions extends CallOptions {
  subresource?: "status" | undefined;
}

export interface ApplyOptions extends CallOptions {
  fieldManager: string;
  force?: boolean | undefined;
  fieldValidation?: "Strict" | "Warn" | "Ignore" | undefined;
  dryRun?: boolean | undefined;
}

export interface DeleteOptions extends CallOptions {
  /** Refuse with a conflict unless the object is still this one. */
  preconditions?: { uid?: string; resourceVersion?: string };
}

export interface WriteRequest extends HttpRequest {
  verb: "create" | "update" | "patch" | "apply" | "delete";
  resource: Resource;
  key: ObjectKey;
  subresource?: "status" | undefined;
}

export interface Page<T> {
  items: T[];
  resourceVersion: string;
}

export interface WatchEvent<T> {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  object: T;
}

interface List<T> {
  items: T[] | null;
  metadata: { resourceVersion: string; continue?: string };
}

interface ApiGroup {
  versions: { version: string }[];
  preferredVersion?: { version: string };
}

interface ApiResourceList {
  resources?: { name: string; kind: string; namespaced: boolean }[];
}

const METADATA = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
const METADATA_LIST = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
const PAGE_SIZE = 250;

/** The Kubernetes API as raw JSON, so that no field is lost to a typed model. */
export class KubeClient {
  readonly #transport: Transport;
  readonly #requests: Requests;

  constructor(config: KubeConfig, options: ClientOptions = {}) {
    this.#transport = new Transport(config, options);
    this.#requests = new Requests(this.#transport, options.timeoutMs ?? 30_000);
  }

  /** From `KUBECONFIG`, or the pod's service account. On a subclass, makes that subclass. */
  static fromEnvironment<C>(this: new (config: KubeConfig, options?: ClientOptions) => C, options?: ClientOptions): C {
    return new this(configFromEnvironment(), options);
  }

  static fromKubeconfig<C>(
    this: new (config: KubeConfig, options?: ClientOptions) => C,
    path: string,
    options?: ClientOptions,
  ): C {
    return new this(configFromFiles([path]), options);
  }

  /** Undefined when the object does not exist. Throws when its type is not served. */
  async get<T extends KubeObject>(
    resource: Resource,
    key: ObjectKey,
    options: GetOptions = {},
  ): Promise<T | undefined> {
    const request: HttpRequest = {
      method: "GET",
      path: objectPath(resource, key),
      ...(options.metadataOnly && { accept: METADATA }),
    };
    try {
      return typed(
        resource,
        (await this.#requests.json(`get ${qualifiedName(resource)} ${keyOf(key)}`, request, options)) as T,
      );
    } catch (error) {
      if (isNotFound(error)) return undefined;
      throw error;
    }
  }

  async list<T extends KubeObject>(resource: Resource, options: ListOptions = {}): Promise<T[]> {
    const items: T[] = [];
    for await (const page of this.pages<T>(resource, options)) items.push(...page.items);
    return items;
  }

  /** One consistent listing, a page at a time, for callers that shrink objects as they arrive. */
  async *pages<T extends KubeObject>(resource: Resource, options: ListOptions = {}): AsyncGenerator<Page<T>> {
    const { labelSelector, fieldSelector, pageSize = PAGE_SIZE } = options;
    const action = `list ${qualifiedName(resource)}`;
    let next: string | undefined;
    do {
      // A server whose cache is not ready answers in pages after all.
      const fromCache = options.fromCache === true && next === undefined;
      const request: HttpRequest = {
        method: "GET",
        path: collectionPath(resource, options.namespace),
        query: {
          labelSelector,
          fieldSelector,
          limit: pageSize,
          continue: next,
          ...(fromCache && { resourceVersion: 0 }),
        },
        ...(options.metadataOnly && { accept: METADATA_LIST }),
      };
      const { items, metadata } = fromCache
        ? yield* this.#streamList<T>(action, resource, request, options)
        : ((await this.#requests.json(action, request, options)) as List<T>);
      yield { items: (items ?? []).map((item) => typed(resource, item)), resourceVersion: metadata.resourceVersion };
      next = metadata.continue;
    } while (next);
  }

  /** One watch request, until the server ends it. `WatchCache` is what survives failures. */
  async *watch<T extends KubeObject>(resource: Resource, options: WatchOptions): AsyncGenerator<WatchEvent<T>> {
    const { labelSelector, fieldSelector, resourceVersion, timeoutSeconds } = options;
    const action = `watch ${qualifiedName(resource)}`;
    const request: HttpRequest = {
      method: "GET",
      path: collectionPath(resource, options.namespace),
      query: { watch: true, allowWatchBookmarks: true, resourceVersion, timeoutSeconds, labelSelector, fieldSelector },
      ...(options.metadataOnly && { accept: METADATA }),
    };
    for await (const line of this.#requests.lines(action, request, options)) {
      const event = parseJson(action, line) as WatchEvent<T> | { type: "ERROR"; object: Status };
      if (event.type === "ERROR")
        throw refusal(action, { status: event.object.code ?? 500, text: JSON.stringify(event.object) });
      typed(resource, event.object);
      yield event;
    }
  }

  async create<T extends KubeObject>(resource: Resource, object: T, options: CallOptions = {}): Promise<T> {
    const key = object.metadata;
    const path = collectionPath(resource, key.namespace ?? "");
    return (await this.write({ verb: "create", method: "POST", resource, key, path, body: object }, options)) as T;
  }

  /** Replaces the object, on condition of its resourceVersion. */
  async update<T extends KubeObject>(resource: Resource, object: T, options: PatchOptions = {}): Promise<T> {
    const target = targetOf(resource, object.metadata, options);
    return (await this.write({ verb: "update", method: "PUT", ...target, body: object }, options)) as T;
  }

  /** A patch that holds `metadata.resourceVersion` is conditional on it. */
  async mergePatch<T extends KubeObject>(
    resource: Resource,
    key: ObjectKey,
    patch: object,
    options: PatchOptions = {},
  ): Promise<T> {
    const content = { contentType: "application/merge-patch+json", body: patch };
    const target = targetOf(resource, key, options);
    return (await this.write({ verb: "patch", method: "PATCH", ...target, ...content }, options)) as T;
  }

  /** A failed `test` operation is a 422, not a conflict. */
  async jsonPatch<T extends KubeObject>(
    resource: Resource,
    key: ObjectKey,
    operations: readonly JsonPatchOperation[],
    options: PatchOptions = {},
  ): Promise<T> {
    const content = { contentType: "application/json-patch+json", body: operations };
    const target = targetOf(resource, key, options);
    return (await this.write({ verb: "patch", method: "PATCH", ...target, ...content }, options)) as T;
  }

  /** Server-side apply. */
  async apply<T extends KubeObject>(resource: Resource, object: T, options: ApplyOptions): Promise<T> {
    const { fieldManager, force, fieldValidation, dryRun } = options;
    const query = { fieldManager, force, fieldValidation, dryRun: dryRun ? "All" : undefined };
    const content = { contentType: "application/apply-patch+yaml", body: object };
    const target = targetOf(resource, object.metadata, {});
    return (await this.write({ verb: "apply", method: "PATCH", ...target, ...content, query }, options)) as T;
  }

  /** False when the object was already gone. */
  async delete(resource: Resource, key: ObjectKey, options: DeleteOptions = {}): Promise<boolean> {
    const body = options.preconditions && { preconditions: options.preconditions };
    try {
      await this.write({ verb: "delete", method: "DELETE", ...targetOf(resource, key, {}), body }, options);
      return true;
    } catch (error) {
      if (isNotFound(error)) return false;
      throw error;
    }
  }

  /** The kind at `version`, or else at the most preferred version that serves it. Not cached. */
  async discover(
    group: string,
    kind: string,
    version?: string,
    options: CallOptions = {},
  ): Promise<Resource | undefined> {
    for (const candidate of version === undefined ? await this.#versionsOf(group, options) : [version]) {
      const found = (await this.servedResources(group, candidate, options)).find((served) => served.kind === kind);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** Everything that one version of a group serves. */
  async servedResources(group: string, version: string, options: CallOptions = {}): Promise<Resource[]> {
    const list = (await this.#discovery(versionPath({ group, version }), options)) as ApiResourceList | undefined;
    return (list?.resources ?? [])
      .filter(({ name }) => !name.includes("/"))
      .map(({ name, kind, namespaced }) => ({ group, version, kind, plural: name, namespaced }));
  }

  /** Ends every connection, failing any request still under way. */
  close(): Promise<void> {
    return this.#transport.close();
  }

  /** Every write passes through here, so that a subclass can refuse it or interrupt it on either side. */
  protected write(request: WriteRequest, options: CallOptions): Promise<unknown> {
    const { verb, resource, key } = request;
    const isSecret = resource.group === "" && resource.kind === "Secret";
    return this.#requests.json(`${verb} ${qualifiedName(resource)} ${keyOf(key)}`, request, options, isSecret);
  }

  async #versionsOf(group: string, options: CallOptions): Promise<string[]> {
    if (group === "") return ["v1"];
    const found = (await this.#discovery(groupPath(group), options)) as ApiGroup | undefined;
    const versions = [found?.preferredVersion ?? [], found?.versions ?? []].flat();
    return [...new Set(versions.map(({ version }) => version))];
  }

  async #discovery(path: string, options: CallOptions): Promise<unknown> {
    try {
      return await this.#requests.json(`discover ${path}`, { method: "GET", path }, options);
    } catch (error) {
      if (isUnserved(error) || isNotFound(error)) return undefined;
      throw error;
    }
  }

  /** Yields the items as they arrive, and returns the rest of the list. */
  async *#streamList<T extends KubeObject>(
    action: string,
    resource: Resource,
    request: HttpRequest,
    { signal, timeoutMs: stallMs }: CallOptions,
  ): AsyncGenerator<Page<T>, List<T>> {
    const splitter = new ListSplitter();
    for await (const chunk of this.#requests.chunks(action, request, { signal, stallMs })) {
      const items = splitter.write(chunk).map((item) => typed(resource, parseJson(action, item) as T));
      if (items.length > 0) yield { items, resourceVersion: "" };
    }
    return parseJson(action, splitter.envelope) as List<T>;
  }
}

function targetOf(
  resource: Resource,
  key: ObjectKey,
  { subresource }: PatchOptions,
): Pick<WriteRequest, "resource" | "key" | "subresource" | "path"> {
  return { resource, key, subresource, path: objectPath(resource, key, subresource) };
}

/** Items of built-in lists carry no type, and metadata-only answers carry the wrong one. */
function typed<T extends KubeObject>(resource: Resource, object: T): T {
  object.apiVersion = apiVersionOf(resource);
  object.kind = resource.kind;
  return object;
}
