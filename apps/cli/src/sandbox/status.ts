import { keyOf, type KubeObject } from "@hawser/kube";
import { printableLine } from "../terminal.ts";

interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface ManagedResource extends KubeObject {
  status?: { conditions?: Condition[] };
}

/** One managed resource as the user sees it. All of its text is safe to print. */
export interface Row {
  kind: string;
  name: string;
  synced: string;
  ready: string;
  externalName: string;
  waitingFor: string;
  settled: boolean;
}

/** `current` is undefined when the object that was applied has since been deleted. */
export function rowOf(applied: KubeObject, current: ManagedResource | undefined): Row {
  const conditions = current?.status?.conditions ?? [];
  const [synced, ready] = ["Synced", "Ready"].map((type) => conditions.find((condition) => condition.type === type));
  const settled = synced?.status === "True" && ready?.status === "True";
  // Kinds repeat across services: both ECS and RDS have a Cluster.
  const [service = ""] = applied.apiVersion.split(".");
  return {
    kind: printableLine(`${service}/${applied.kind}`),
    name: printableLine(keyOf(applied.metadata)),
    synced: printableLine(synced?.status ?? "-"),
    ready: printableLine(ready?.status ?? "-"),
    externalName: printableLine(current?.metadata.annotations?.["crossplane.io/external-name"] ?? "") || "-",
    waitingFor: settled ? "" : printableLine(current ? obstacle(synced, ready) : "the object was deleted"),
    settled,
  };
}

/** A failure to sync explains more than the Ready condition that follows from it. */
function obstacle(synced: Condition | undefined, ready: Condition | undefined): string {
  const unmet = [synced, ready].find((condition) => condition !== undefined && condition.status !== "True");
  return [unmet?.reason, unmet?.message].filter(Boolean).join(": ") || "its provider";
}
