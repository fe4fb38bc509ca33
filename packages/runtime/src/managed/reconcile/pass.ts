/** What a pass works with. None of it holds what the pass learns: steps return that, as `Findings`. */
import type { KubeClient, KubeObject, Logger, Resource } from "@hawser/kube";
import type { Clock } from "../../clock.ts";
import type { ObjectEvent, ObjectStore, SecretStore, Subscriber } from "../../cluster/index.ts";
import type { ProviderOptions } from "../../host/index.ts";
import type { ManagedKind, PollBatch } from "../kind.ts";
import type { Draft } from "./draft.ts";
import type { Refused } from "./parts.ts";

/** What the passes of one controller share. A pass reaches the world through this and the kind alone. */
export interface Environment {
  readonly kind: ManagedKind;
  readonly resource: Resource;
  readonly options: ProviderOptions;
  readonly clock: Clock;
  readonly log: Logger;
  readonly client: Pick<KubeClient, "get" | "create" | "mergePatch" | "delete">;
  readonly objects: Pick<ObjectStore, "get" | "list" | "lookUp" | "lookUpCurrent">;
  readonly secrets: Pick<SecretStore, "get" | "remember" | "forget">;
  readonly recordEvent: (object: KubeObject, event: ObjectEvent) => Promise<void>;
  /** Throws when this process may no longer write. */
  readonly assertLeader: () => void;
}

/** What a controller remembers of an object between passes. Losing it costs reads or a wait. */
export interface Memory {
  readonly subscriber: Subscriber;
  /** The config that the object's usage is known to name. */
  usage?: string | undefined;
  statusWrittenAt: number;
  /** The `inputs` of the last pass, if they left it nothing to do. */
  idleInputs?: string | undefined;
  /** The last update or delete, once we know its outcome or the record says that we do not. */
  accountedFor?: string | undefined;
  /** When the service first refused with an error that passes by itself. */
  awaitingSince?: number | undefined;
  /** Secrets from the answer to a create, until the connection secret has them. */
  undelivered?: Record<string, string> | undefined;
  /** How each part of a refused update fared, when none was accepted. */
  refusals?: { request: string; refused: Refused[]; until: number } | undefined;
}

/** Why a pass runs now. */
export interface Trigger {
  readonly signal: AbortSignal;
  readonly isUrgent: () => boolean;
  readonly batch: PollBatch | undefined;
}

/** Keeps the secret values that a pass has read out of its conditions, events and logs. */
export class Redactor {
  readonly #values = new Set<string>();

  hide(value: string): void {
    this.#values.add(value);
  }

  redact(message: string): string {
    return [...this.#values].reduce((text, secret) => text.replaceAll(secret, "[redacted]"), message);
  }
}

/** One reconcile of one object. */
export interface Pass {
  readonly env: Environment;
  readonly memory: Memory;
  readonly trigger: Trigger;
  readonly draft: Draft;
  readonly redactor: Redactor;
  /** Before anything was read. Steps that must agree on whether a time has come go by this. */
  readonly startedAt: number;
}

export async function emit(pass: Pass, type: ObjectEvent["type"], reason: string, text: string): Promise<void> {
  const { env, draft, redactor } = pass;
  const { name, namespace } = draft.stored.metadata;
  const message = redactor.redact(text);
  env.log[type === "Normal" ? "info" : "warn"](message, { reason, kind: draft.stored.kind, name, namespace });
  await env.recordEvent(draft.stored, { type, reason, message });
}
