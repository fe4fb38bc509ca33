/** A real pass over an object that changes nothing: it keeps its edits in memory and stops short of every write. */
import type { KubeObject, ObjectKey, Resource } from "@hawser/kube";
import { systemClock } from "../../clock.ts";
import { type Indexer, isIndexedUnder, type ObjectQuery, type ObjectType } from "../../cluster/index.ts";
import { type Secret, Wakeups } from "../../cluster/index.ts";
import { createLogger, type Host } from "../../host/index.ts";
import { type Fields, messageOf } from "../../json.ts";
import { resourceOf } from "../groups.ts";
import type { Comparison, ComparisonInput, Desired, External, ManagedKind, Observation } from "../kind.ts";
import { type DeletePreview, Refusal } from "../kind.ts";
import { ANNOTATIONS, type ManagedObject } from "../object.ts";
import { contendersFor, shareIndex } from "../ownership/contenders.ts";
import { peerRecord } from "../ownership/record.ts";
import { type Policies, policiesOf } from "../policies.ts";
import { Draft } from "./draft.ts";
import type { Outcome } from "./outcome.ts";
import { type Environment, type Pass, Redactor } from "./pass.ts";
import { reconcile } from "./reconcile.ts";

/** What a dry run reads in place of the cluster. */
export interface Surroundings {
  /** A config, or the target of a reference. */
  get(type: ObjectType, key: ObjectKey): Promise<KubeObject | undefined>;
  /** The targets of a selector, by namespace and name. */
  select(type: ObjectType, query: ObjectQuery): Promise<KubeObject[]>;
  /** Every object of a kind. */
  all(type: ObjectType): Promise<KubeObject[]>;
  /** Those of a kind that `index` puts under one of the keys. Without this, each pass goes through `all`. */
  lookUp?(type: ObjectType, index: Indexer, keys: string[]): Promise<KubeObject[]>;
  secret(key: { namespace: string; name: string }): Promise<Secret | undefined>;
}

export interface DryRun {
  /** The object as the pass would store it, with its references resolved. */
  object: ManagedObject;
  outcome: Outcome;
  /** The pass failed because something could not be read, and not because it refused the spec. */
  unreadable: boolean;
  observed?: Observation | undefined;
  compared?: { basis: ComparisonInput; comparison: Comparison };
  /** What a create, or a new revision, would have been made from. */
  created?: { desired: Desired; defaults: Fields };
  /** For an object that is being deleted, once the pass has come as far as the delete. No `preview` means a refusal. */
  deleted?: { preview?: DeletePreview };
  /** For an object that is being deleted: the other object that holds the resource which it names. */
  holder?: ManagedObject | undefined;
  /** Whether the policies let the differences be sent. */
  mayUpdate: boolean;
  problems: string[];
  notices: string[];
  /** Takes the values of the object's secrets out of a text. */
  redact(text: string): string;
}

type Seen = Pick<DryRun, "unreadable" | "created" | "deleted" | "problems" | "notices"> & {
  /** The first comparison of each resource. */
  compared: Map<Observation, NonNullable<DryRun["compared"]>>;
};

class WriteWithheld extends Error {}

class UnsavedDraft extends Draft {
  override save(): Promise<void> {
    return Promise.resolve();
  }

  override confirm(): Promise<void> {
    return Promise.resolve();
  }
}

/** `object` is at its stored version, and has a namespace if its kind is namespaced. */
export async function dryRun(
  kind: ManagedKind,
  object: ManagedObject,
  surroundings: Surroundings,
  settings: Pick<Host, "options" | "metrics">,
): Promise<DryRun> {
  const seen: Seen = { unreadable: false, problems: [], notices: [], compared: new Map() };
  const watched: ManagedKind = {
    ...kind,
    connect: async (connection) => {
      const external = await reading(seen, kind.connect(connection));
      return {
        ...withoutWrites(external, seen),
        delete: (observed) => withheldDelete(external, observed, draft, seen),
      };
    },
  };
  shareIndex(watched, kind);
  const env = environmentOf(watched, object, surroundings, settings.options, seen);
  const memory = { subscriber: new Wakeups().subscriber(() => undefined), statusWrittenAt: 0 };
  const trigger = { signal: new AbortController().signal, isUrgent: () => true, batch: undefined };
  const [draft, redactor] = [new UnsavedDraft(env, object), new Redactor()];
  const pass = { env, memory, trigger, draft, redactor, startedAt: env.clock.now() };
  const { outcome, observed, problems = [], notices = [] } = await reconcile(pass);
  const policies = observed && policiesOf(object.spec, settings.options.enableManagementPolicies);
  const compared = observed && seen.compared.get(observed);
  return {
    unreadable: seen.unreadable,
    ...(seen.created && { created: seen.created }),
    ...(compared && { compared }),
    ...(seen.deleted && { deleted: seen.deleted }),
    ...(outcome.is === "released" && { holder: await holderOfClaim(pass) }),
    object: draft.object,
    outcome: outcome.is === "failed" && seen.created ? { is: "acted" } : outcome,
    observed,
    mayUpdate: policies !== undefined && mayUpdate(policies, compared),
    problems: [...problems.map(({ message }) => message), ...seen.problems],
    notices: [...notices, ...seen.notices],
    redact: (text) => redactor.redact(text),
  };
}

const mayUpdate = (policies: Policies, compared: DryRun["compared"]): boolean =>
  policies.update || (policies.create && compared?.basis.creating === true);

async function reading<T>(seen: Seen, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    seen.unreadable ||= !(error instanceof Refusal);
    throw error;
  }
}

async function holderOfClaim(pass: Pass): Promise<ManagedObject | undefined> {
  const { claim } = peerRecord(pass.draft.object) ?? {};
  const contenders = claim ? await contendersFor(pass, { account: undefined, ...claim }, "cached") : [];
  return contenders.find(({ standing }) => standing === "holder")?.object;
}

async function withheldDelete(
  external: External,
  observed: Observation,
  draft: Draft,
  seen: Seen,
): Promise<"requested" | "kept"> {
  // Twins and old revisions are no part of a plan.
  if (!draft.isDeleting || observed.id !== draft.record.id || !external.previewDelete) return "kept";
  seen.deleted = {};
  const preview = await reading(seen, external.previewDelete(observed));
  seen.deleted = { preview };
  return preview.kept ? "kept" : "requested";
}

function withoutWrites(external: External, seen: Seen): Omit<External, "delete"> {
  return {
    ...external,
    // A plan reads no secret from AWS, so it counts the value as changed.
    holdsSecret: () => Promise.resolve(false),
    account: () => reading(seen, external.account()),
    read: (...args) => reading(seen, external.read(...args)),
    search: (search) => reading(seen, external.search(search)),
    compare(observed, basis) {
      const comparison = external.compare(observed, basis);
      if (!seen.compared.has(observed)) seen.compared.set(observed, { basis, comparison });
      return comparison;
    },
    planCreate(desired, token, options) {
      const plan = external.planCreate(desired, token, options);
      const send = (): Promise<never> => {
        seen.created = { desired, defaults: plan.defaults ?? {} };
        seen.notices.push(...(plan.cautions ?? []));
        return Promise.reject(new WriteWithheld());
      };
      return { ...plan, awaitTurn: () => Promise.resolve(), send };
    },
    // An update may refuse the spec while it builds its request, so it runs as far as its first write.
    update: (observed, basis, changes) =>
      external.update(observed, basis, changes).catch((error: unknown) => {
        const refused = error instanceof Refusal && !(error.cause instanceof WriteWithheld);
        if (refused) seen.problems.push(messageOf(error));
      }),
    finishUpdate: () => Promise.resolve(false),
    ...(external.reboot && {
      reboot() {
        seen.notices.push(`the annotation ${ANNOTATIONS.reboot} asks for a reboot`);
        return Promise.resolve();
      },
    }),
    removeToken: () => Promise.resolve(),
  };
}

/** Has no way to a server. */
function environmentOf(
  kind: ManagedKind,
  object: ManagedObject,
  surroundings: Surroundings,
  options: Host["options"],
  seen: Seen,
): Environment {
  /** Undefined for one that the pass has deleted. */
  const written = new Map<string, Secret | undefined>();
  const nameOf = ({ namespace = "", name }: ObjectKey): string => `${namespace}/${name}`;
  const readSecret = async ({ namespace = "", name }: ObjectKey): Promise<Secret | undefined> => {
    const key = { namespace, name };
    return written.has(nameOf(key)) ? written.get(nameOf(key)) : reading(seen, surroundings.secret(key));
  };
  const lookUp = async <T extends KubeObject>(
    type: ObjectType,
    index: Indexer<T>,
    keys: string | string[],
  ): Promise<T[]> => {
    const indexed = surroundings.lookUp?.(type, index as Indexer, [keys].flat());
    const peers = (await reading(seen, indexed ?? surroundings.all(type))) as T[];
    return peers.filter((peer) => isIndexedUnder(index, peer, [keys].flat()));
  };
  return {
    kind,
    resource: resourceOf(kind, object.metadata.namespace !== undefined),
    options,
    clock: systemClock,
    log: createLogger({ debug: false, name: "dry-run", write: () => undefined }),
    client: {
      get: () => Promise.resolve(undefined),
      create: (_resource, made) => Promise.resolve(made),
      async mergePatch<T>(_resource: Resource, key: ObjectKey, { data }: Partial<Secret>) {
        const secret = await readSecret(key);
        return { ...secret, data: { ...secret?.data, ...data } } as T;
      },
      delete: (_resource, key) => Promise.resolve(written.set(nameOf(key), undefined)).then(() => true),
    },
    objects: {
      get: <T>(type: ObjectType, key: ObjectKey) =>
        reading(seen, surroundings.get(type, key)) as Promise<T | undefined>,
      list: <T>(type: ObjectType, query: ObjectQuery) =>
        reading(seen, query.labels ? surroundings.select(type, query) : surroundings.all(type)) as Promise<T[]>,
      lookUp,
      lookUpCurrent: lookUp,
    },
    secrets: {
      get: readSecret,
      remember: (secret) => void written.set(nameOf(secret.metadata), secret),
      forget: () => undefined,
    },
    recordEvent(_object, { type, message }) {
      if (type === "Warning") seen.notices.push(message);
      return Promise.resolve();
    },
    assertLeader() {
      throw new WriteWithheld();
    },
  };
}
