/** A real pass over an object that changes nothing: it keeps its edits in memory and stops short of every write. */
import type { KubeClient, KubeObject, ObjectKey } from "@hawser/kube";
import type { ObjectQuery, ObjectStore, ObjectType, Secret, SecretStore } from "../cluster/index.ts";
import { Wakeups } from "../cluster/index.ts";
import { createLogger, type Host } from "../host/index.ts";
import { type Fields, messageOf } from "../json.ts";
import { resourceOf } from "./groups.ts";
import type { Basis, Comparison, Desired, External, ManagedKind, Observation, PeerIndex } from "./kind.ts";
import { Refusal } from "./kind.ts";
import type { ManagedObject } from "./object.ts";
import type { Outcome } from "./outcome.ts";
import { type Environment, Pass } from "./pass.ts";
import { type Policies, policiesOf } from "./policies.ts";
import { reconcile } from "./reconcile.ts";

/** What a dry run reads in place of the cluster. */
export interface Surroundings {
  /** A config, or the target of a reference. */
  get(type: ObjectType, key: ObjectKey): Promise<KubeObject | undefined>;
  /** The targets of a selector, by namespace and name. */
  select(type: ObjectType, query: ObjectQuery): Promise<KubeObject[]>;
  /** Every object of a kind. */
  all(type: ObjectType): Promise<KubeObject[]>;
  secret(key: { namespace: string; name: string }): Promise<Secret | undefined>;
}

export interface DryRun {
  /** The object as the pass would store it, with its references resolved. */
  object: ManagedObject;
  outcome: Outcome;
  /** The pass failed because something could not be read, and not because it refused the spec. */
  unreadable: boolean;
  observed?: Observation | undefined;
  compared?: { basis: Basis; comparison: Comparison };
  /** What a create, or a new revision, would have been made from. */
  created?: { desired: Desired; defaults: Fields };
  /** Whether the policies let the differences be sent. */
  mayUpdate: boolean;
  problems: string[];
  notices: string[];
  /** Takes the values of the object's secrets out of a text. */
  redact(text: string): string;
}

type Seen = Pick<DryRun, "unreadable" | "compared" | "created">;

class WriteWithheld extends Error {}

class DryPass extends Pass {
  override save(): Promise<void> {
    return Promise.resolve();
  }

  override event(type: "Normal" | "Warning", _reason: string, message: string): Promise<void> {
    if (type === "Warning") this.notices.push(message);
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
  const seen: Seen = { unreadable: false };
  const watched: ManagedKind = {
    ...kind,
    connect: async (connection) => withoutWrites(await reading(seen, kind.connect(connection)), pass, seen),
  };
  const env = environmentOf(watched, object, surroundings, settings, seen);
  const memory = { subscriber: new Wakeups().subscriber(() => undefined), statusWrittenAt: 0 };
  const occasion = { signal: new AbortController().signal, isUrgent: () => true, round: undefined };
  const pass: Pass = new DryPass(env, memory, object, occasion);
  const outcome = await reconcile(pass);
  const policies = pass.observed && policiesOf(object.spec, settings.options.enableManagementPolicies);
  return {
    ...seen,
    object: pass.object,
    outcome: outcome.is === "failed" && seen.created ? { is: "acted" } : outcome,
    observed: pass.observed,
    mayUpdate: policies !== undefined && mayUpdate(policies, seen),
    problems: pass.problems.map(({ message }) => message),
    notices: pass.notices,
    redact: (text) => pass.redact(text),
  };
}

const mayUpdate = (policies: Policies, { compared }: Seen): boolean =>
  policies.update || (policies.create && compared?.basis.creating === true);

async function reading<T>(seen: Seen, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    seen.unreadable ||= !(error instanceof Refusal);
    throw error;
  }
}

function withoutWrites(external: External, pass: Pass, seen: Seen): External {
  return {
    ...external,
    account: () => reading(seen, external.account()),
    read: (...args) => reading(seen, external.read(...args)),
    search: (search) => reading(seen, external.search(search)),
    compare(observed, basis) {
      const comparison = external.compare(observed, basis);
      if (observed === pass.observed) seen.compared ??= { basis, comparison };
      return comparison;
    },
    planCreate(desired, token, options) {
      const plan = external.planCreate(desired, token, options);
      const send = (): Promise<never> => {
        seen.created = { desired, defaults: plan.defaults ?? {} };
        return Promise.reject(new WriteWithheld());
      };
      return { ...plan, awaitTurn: () => Promise.resolve(), send };
    },
    // An update may refuse the spec while it builds its request, so it runs as far as its first write.
    update: (observed, basis, changes) =>
      external.update(observed, basis, changes).catch((error: unknown) => {
        const refused = error instanceof Refusal && !(error.cause instanceof WriteWithheld);
        if (refused) pass.problems.push({ step: "update", message: messageOf(error) });
      }),
    finishUpdate: () => Promise.resolve(false),
    removeToken: () => Promise.resolve(),
    delete: () => Promise.resolve("kept"),
  };
}

/** Has only what a pass uses of a client and of the stores, and no way to a server. */
function environmentOf(
  kind: ManagedKind,
  object: ManagedObject,
  surroundings: Surroundings,
  settings: Pick<Host, "options" | "metrics">,
  seen: Seen,
): Environment {
  const written = new Map<string, Secret>();
  const nameOf = ({ namespace = "", name }: ObjectKey): string => `${namespace}/${name}`;
  const readSecret = async (key: { namespace: string; name: string }): Promise<Secret | undefined> =>
    written.get(nameOf(key)) ?? reading(seen, surroundings.secret(key));
  const client = {
    get: () => Promise.resolve(undefined),
    create: (_resource: unknown, made: KubeObject) => Promise.resolve(made),
    async mergePatch(_resource: unknown, key: { namespace: string; name: string }, { data }: Partial<Secret>) {
      const secret = await readSecret(key);
      return { ...secret, data: { ...secret?.data, ...data } };
    },
  };
  const objects = {
    get: (type: ObjectType, key: ObjectKey) => reading(seen, surroundings.get(type, key)),
    list: (type: ObjectType, query: ObjectQuery) =>
      reading(seen, query.labels ? surroundings.select(type, query) : surroundings.all(type)),
    lookUp: async (type: ObjectType, index: PeerIndex, key: string) =>
      (await reading(seen, surroundings.all(type))).filter((peer) => index(peer as ManagedObject) === key),
  };
  const secrets = {
    get: readSecret,
    remember: (secret: Secret) => written.set(nameOf(secret.metadata), secret),
    forget: (key: ObjectKey) => written.delete(nameOf(key)),
  };
  return {
    kind,
    resource: resourceOf(kind, object.metadata.namespace !== undefined),
    objects: objects as unknown as ObjectStore,
    secrets: secrets as unknown as SecretStore,
    host: {
      ...settings,
      client: client as unknown as KubeClient,
      log: createLogger({ debug: false, name: "dry-run", write: () => undefined }),
      assertLeader() {
        throw new WriteWithheld();
      },
    },
  };
}
