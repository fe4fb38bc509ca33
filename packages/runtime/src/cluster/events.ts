import { randomBytes } from "node:crypto";
import { EVENTS, keyOf, type KubeObject } from "@hawser/kube";
import type { Host } from "../host/index.ts";

export interface ObjectEvent {
  type: "Normal" | "Warning";
  reason: string;
  message: string;
}

const MAX_MESSAGE_LENGTH = 1024;
/** Leaves room for a suffix in the 253 characters of a name. */
const MAX_PREFIX_LENGTH = 230;
const TIMEOUT_MS = 5000;

/** Adds an Event to what `kubectl describe` shows for the object. Never throws: no work should fail for want of one. */
export async function recordEvent(host: Host, object: KubeObject, event: ObjectEvent): Promise<void> {
  const { apiVersion, kind, metadata } = object;
  const { name, namespace, uid, resourceVersion } = metadata;
  const { type, reason, message } = event;
  const prefix = name.slice(0, MAX_PREFIX_LENGTH).replace(/[.-]+$/, "");
  const now = new Date().toISOString();
  const body = {
    apiVersion: "v1",
    kind: EVENTS.kind,
    metadata: { name: `${prefix}.${randomBytes(8).toString("hex")}`, namespace: namespace ?? "default" },
    involvedObject: { apiVersion, kind, name, namespace, uid, resourceVersion },
    type,
    reason,
    message: message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH - 3)}...` : message,
    source: { component: "hawser" },
    count: 1,
    firstTimestamp: now,
    lastTimestamp: now,
  };
  try {
    await host.client.create(EVENTS, body, { timeoutMs: TIMEOUT_MS });
  } catch (error) {
    host.log.debug("Cannot record an event", { kind, key: keyOf(metadata), reason, error });
  }
}
