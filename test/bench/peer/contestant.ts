import type { KubeObject } from "@hawser/kube";
import type { Profiler } from "../profile/profiler.ts";
import type { Runner, Polling } from "../sections/polls.ts";

/** A controller of RDS instances, as the `peer` section drives it. */
export interface Contestant {
  /** With no pacing, and with polls too far apart to fall within a run. */
  unpaced: Runner;
  /** Of the process that `unpaced` starts. */
  profiler?: Profiler | undefined;
  manifestFor(name: string): KubeObject;
  isReady(object): boolean;
  /** Adds copies of its first database until there are `size`, in the cluster and in the replay. */
  grow(from: number, size: number): Promise<void>;
  polls(objects: number, intervalMs: number, rounds: number): Promise<Polling>;
}
