/** A password that AWS has accepted may not work yet. Until it does, the connection secret keeps the one that does. */
import type { Desired, Observation } from "../kind.ts";
import type { Findings } from "../reconcile/outcome.ts";
import type { Pass } from "../reconcile/pass.ts";

/** For an accepted update, which changed these entries of `applied`. */
export function deferSecrets({ draft, env }: Pass, observed: Observation, desired: Desired, entries: string[]): void {
  const sent = desired.secrets.map(({ id }) => id).filter((id) => entries.includes(id));
  if (observed.pendingSecrets === undefined || sent.length === 0) return;
  const secrets = [...new Set([...(draft.record.deferred?.secrets ?? []), ...sent])];
  draft.note({ deferred: { at: env.clock.now(), secrets } });
}

/** A read just after the update may not show the secret as pending yet, so it is believed only from this time. */
function believedFrom({ draft, env, startedAt }: Pass): number | undefined {
  const from = (draft.record.deferred?.at ?? -Infinity) + env.options.settleMs;
  return startedAt < from ? from : undefined;
}

export function pendingSecretsOf({ draft }: Pass, observed: Observation): string[] {
  const { pendingSecrets = [], secretsPendingIfSent = [] } = observed;
  return [...pendingSecrets, ...secretsPendingIfSent.filter((id) => draft.record.deferred?.secrets.includes(id))];
}

export function isInForce(pass: Pass, observed: Observation, id: string): boolean {
  if (pendingSecretsOf(pass, observed).includes(id)) return false;
  return believedFrom(pass) === undefined || !pass.draft.record.deferred?.secrets.includes(id);
}

/** After a publish: forgets the deferred secrets that it included, and says when to look at the rest. */
export function followDeferredSecrets(pass: Pass, observed: Observation, desired: Desired): Findings {
  const { deferred, applied = {} } = pass.draft.record;
  if (!deferred) return {};
  const secrets = deferred.secrets.filter((id) => {
    const secret = desired.secrets.find((each) => each.id === id);
    return secret !== undefined && (applied[id] !== secret.fingerprint || !isInForce(pass, observed, id));
  });
  pass.draft.note({ deferred: secrets.length > 0 ? { ...deferred, secrets } : undefined });
  const wakeBy = believedFrom(pass);
  return secrets.length > 0 && wakeBy !== undefined ? { wakeBy } : {};
}
