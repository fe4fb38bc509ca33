import type { KubeClient, Resource } from "@hawser/kube";
import { delay, forever } from "./clock.ts";
import { labelTest } from "./labels.ts";
import type { AnyObject, Change, Store } from "./store.ts";

export type WatchRequest = Parameters<KubeClient["watch"]>[1];

export interface WatchLine {
  lag(resource: Resource): number;
  endsAtTimeout: boolean;
  isDead(): boolean;
}

export const metadataOf = ({ apiVersion, kind, metadata }: AnyObject): AnyObject => ({ apiVersion, kind, metadata });

/** The changes to one type since a version, in order, each after its lag. */
export async function* watch(store: Store, resource: Resource, request: WatchRequest, line: WatchLine) {
  const { signal, namespace } = request;
  const selects = labelTest(request.labelSelector);
  const queue: { type: Change["type"]; text: string; dueAt: number }[] = [];
  let wake: (() => void) | undefined;

  const offer = (change: Change) => {
    const { object, previous } = change;
    if (change.resource.kind !== resource.kind || change.resource.group !== resource.group || line.isDead()) return;
    if (resource.namespaced && namespace !== undefined && object.metadata.namespace !== namespace) return;
    const was = previous !== undefined && selects(previous.metadata.labels);
    const is = change.type !== "DELETED" && selects(object.metadata.labels);
    if (!was && !is) return;
    const type = is ? (was ? "MODIFIED" : "ADDED") : "DELETED";
    const text = type === "DELETED" && change.type !== type ? lastSelected(change) : change.text;
    queue.push({ type, text, dueAt: Date.now() + line.lag(resource) });
    wake?.();
  };
  store.changesSince(resource, Number(request.resourceVersion)).forEach(offer);
  const unhook = store.onChange(offer);

  const state = { open: true };
  const close = () => {
    state.open = false;
    unhook();
    wake?.();
  };
  const timer = line.endsAtTimeout ? setTimeout(close, request.timeoutSeconds * 1000) : undefined;
  signal?.addEventListener("abort", close);
  try {
    request.onOpen?.();
    for (;;) {
      const next = queue.shift();
      if (next && next.dueAt > Date.now()) await delay(next.dueAt - Date.now());
      if (line.isDead()) await forever();
      signal?.throwIfAborted();
      if (next) {
        const object: AnyObject = JSON.parse(next.text);
        yield { type: next.type, object: request.metadataOnly ? metadataOf(object) : object };
      } else if (state.open) await new Promise<void>((resolve) => (wake = resolve));
      else return;
    }
  } finally {
    unhook();
    clearTimeout(timer);
    signal?.removeEventListener("abort", close);
  }
}

/** An object that leaves a selector is shown as it last matched, under the version at which it left. */
const lastSelected = ({ previous, version }: Change) =>
  JSON.stringify({ ...previous, metadata: { ...previous?.metadata, resourceVersion: String(version) } });
