export { Backoff, type BackoffLimits } from "./backoff.ts";
export {
  KubeClient,
  type ApplyOptions,
  type CallOptions,
  type ClientOptions,
  type DeleteOptions,
  type GetOptions,
  type ListOptions,
  type PatchOptions,
  type WriteRequest,
} from "./client.ts";
export { isAlreadyExists, isConflict, isForbidden, isNotFound, isUnserved, KubeError, messageOf } from "./errors.ts";
export type { RequestOutcome } from "./transport.ts";
export { callsForRestart } from "./health.ts";
export type { KubeConfig } from "./kubeconfig.ts";
export {
  apiVersionOf,
  CRDS,
  EVENTS,
  keyOf,
  LEASES,
  NAMESPACES,
  parseKey,
  qualifiedName,
  SECRETS,
} from "./resources.ts";
export type {
  AnyObject,
  JsonPatchOperation,
  KubeObject,
  Logger,
  ObjectKey,
  ObjectMeta,
  OwnerReference,
  Resource,
} from "./types.ts";
export { LeaderElector, type LeaderElectorOptions } from "./leader-elector.ts";
export {
  WatchCache,
  type WatchCacheOptions,
  type WatchListing,
  type WatchSink,
  type WatchTimings,
} from "./watch-cache.ts";
export { watchServed, type ServedWatch, type WatchServedOptions } from "./watch-served.ts";
export { MAX_DELAY_MS, WorkQueue, type Priority, type QueueObserver, type WorkQueueOptions } from "./work-queue.ts";
