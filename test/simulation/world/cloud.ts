/** The resources of a small cloud, and what each call does to them at the instant that it lands. */
import { type KindName, MODELS, spelt } from "./models.ts";

export const DEFAULT_SIZE = 1;

/** Where ids and keys are unique. */
export interface Site {
  kind: KindName;
  account: string;
  region: string;
}

export interface Values {
  size?: number | undefined;
  tags?: Record<string, string> | undefined;
  password?: string | undefined;
  deletionProtection?: boolean | undefined;
}

export interface Creation extends Values {
  /** The name, identifier, family or route key. */
  key?: string | undefined;
  token?: string | undefined;
}

export interface CloudResource extends Site, Creation {
  readonly id: string;
  /** Never used twice. 0 is a setting that nobody has set. */
  readonly serial: number;
  /** The UID of the object whose call made it, or "hand". */
  readonly createdBy: string;
  readonly createdAt: number;
  size: number;
  tags: Record<string, string>;
  visibleAt: number;
  readyAt: number;
  /** Set when a delete is accepted. */
  goneAt?: number;
  /** Something else in the cloud that depends on it. */
  usedBy?: string;
}

/** `none` is a write that was accepted and found nothing to do. */
export interface Landing {
  effect: "created" | "overwritten" | "updated" | "deleted" | "none";
  resource: CloudResource | undefined;
}

/** Read at each use, so they may be changed while the cloud runs. All are in virtual ms. */
export interface CloudTimings {
  createMs?: (kind: KindName) => number;
  /** Not asked for a kind that is deleted at once. */
  deleteMs?: (kind: KindName) => number;
  /** How long reads and searches miss a new resource. */
  readLag?: () => number;
}

export class CloudError extends Error {
  readonly code: string;
  /** `none` proves that the request took no effect. */
  readonly outcome: "none" | "unknown";

  constructor(code: string, outcome: CloudError["outcome"], detail = "injected") {
    super(`${code}: ${detail}`);
    this.code = code;
    this.outcome = outcome;
  }

  /** Either has an update of several fields tried again in parts. */
  get refusal() {
    return ({ ValidationException: "value", InvalidState: "state" } as const)[this.code];
  }
}

export function stateOf({ readyAt, goneAt }: CloudResource): "creating" | "ready" | "deleting" | "gone" {
  if (goneAt !== undefined) return Date.now() < goneAt ? "deleting" : "gone";
  return Date.now() < readyAt ? "creating" : "ready";
}

const exists = ({ goneAt = Infinity }: CloudResource) => Date.now() < goneAt;
const isVisible = (resource: CloudResource) => exists(resource) && resource.visibleAt <= Date.now();
const isIn = (site: Site, { kind, account, region }: Site) =>
  kind === site.kind && account === site.account && region === site.region;

export class Cloud {
  /** All that ever existed, oldest first. A setting is here from when it is set, and gone once it is put back. */
  readonly resources: CloudResource[] = [];
  readonly timings: CloudTimings;

  constructor(timings: CloudTimings = {}) {
    this.timings = timings;
  }

  /** Those that are not gone, whether or not a read would show them. */
  live(): CloudResource[] {
    return this.resources.filter(exists);
  }

  /** By id. The name of a family gives its latest revision. */
  read(site: Site, id: string): CloudResource | undefined {
    if (MODELS[site.kind].id === "revision" && !id.includes(":")) return this.search(site, id).at(-1);
    const found = this.#byId(site, id);
    return found && isVisible(found) ? found : this.#unset(site, id);
  }

  search(site: Site, key: string | undefined): CloudResource[] {
    const found = this.#byKey(site, key).filter(isVisible);
    const unset = found.length === 0 && key !== undefined && this.#unset(site, key);
    return unset ? [unset] : found;
  }

  create(site: Site, { key: given, token, ...values }: Creation, createdBy: string): Landing {
    const model = MODELS[site.kind];
    const key = given === undefined ? undefined : spelt(site.kind, given);
    const namesakes = this.#byKey(site, key);
    const holder = model.onClash === "add" ? undefined : namesakes.find(exists);
    if (holder && model.onClash === "refuse") throw new CloudError("AlreadyExists", "none", `${key} is taken`);
    const { size = DEFAULT_SIZE, tags = {}, password, deletionProtection = false } = values;
    const content = { size, tags: { ...tags }, token, ...(model.holdsData && { password, deletionProtection }) };
    if (holder) return { effect: "overwritten", resource: Object.assign(holder, content) };

    const serial = this.resources.length + 1;
    const byKey = model.id === "revision" ? `${key}:${namesakes.length + 1}` : key!;
    const id = typeof model.id === "object" ? `${model.id.prefix}-${serial}` : byKey;
    const createdAt = Date.now();
    const visibleAt = createdAt + (this.timings.readLag?.() ?? 0);
    const readyAt = createdAt + (this.timings.createMs?.(site.kind) ?? model.createMs);
    const { kind, account, region } = site;
    const resource = { kind, account, region, id, key, serial, createdBy, createdAt, visibleAt, readyAt, ...content };
    this.resources.push(resource);
    return { effect: "created", resource };
  }

  update(site: Site, id: string, values: Values, by: string): Landing {
    if (!this.#byId(site, id) && this.#unset(site, id)) return this.create(site, { key: id, ...values }, by);
    const resource = this.#existing(site, id);
    const state = stateOf(resource);
    if (state !== "ready") throw new CloudError("InvalidState", "none", `${id} is ${state}`);
    return { effect: "updated", resource: Object.assign(resource, values) };
  }

  removeToken(site: Site, id: string): Landing {
    return { effect: "updated", resource: Object.assign(this.#existing(site, id), { token: undefined }) };
  }

  delete(site: Site, id: string, { unprotect }: { unprotect: boolean }): Landing {
    const resource = this.#byId(site, id);
    if (!resource || resource.goneAt !== undefined) return { effect: "none", resource };
    if (resource.deletionProtection && !unprotect) {
      throw new CloudError("InvalidParameterCombination", "none", `${id} has deletion protection`);
    }
    const { deleteMs } = MODELS[site.kind];
    resource.goneAt = Date.now() + (deleteMs && (this.timings.deleteMs?.(site.kind) ?? deleteMs));
    return { effect: "deleted", resource };
  }

  /** Throws as a call would when the key is taken. */
  createByHand(site: Site, creation: Creation = {}): CloudResource {
    return this.create(site, creation, "hand").resource!;
  }

  /** Protected or not. It never reaches a namesake of a resource that is gone. */
  deleteByHand(resource: CloudResource, { atOnce = false } = {}): void {
    if (!exists(resource)) return;
    this.delete(resource, resource.id, { unprotect: true });
    if (atOnce) resource.goneAt = Date.now();
  }

  #byKey(site: Site, key: string | undefined): CloudResource[] {
    const wanted = key === undefined ? undefined : spelt(site.kind, key);
    return this.resources.filter((each) => isIn(site, each) && (wanted === undefined || each.key === wanted));
  }

  #byId(site: Site, id: string): CloudResource | undefined {
    const wanted = spelt(site.kind, id);
    return this.resources.find((each) => each.id === wanted && isIn(site, each) && exists(each));
  }

  #existing(site: Site, id: string): CloudResource {
    const resource = this.#byId(site, id);
    if (!resource) throw new CloudError("NotFound", "none", `${id} does not exist`);
    return resource;
  }

  #unset({ kind, account, region }: Site, id: string): CloudResource | undefined {
    if (MODELS[kind].recovery !== "setting") return undefined;
    const times = { createdAt: 0, visibleAt: 0, readyAt: 0 };
    return { kind, account, region, id, key: id, serial: 0, createdBy: "hand", size: DEFAULT_SIZE, tags: {}, ...times };
  }
}
