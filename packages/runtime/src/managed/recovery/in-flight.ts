/**
 * An update or delete that got no answer may land later, on top of whatever we did next. The record cannot tell such a
 * request from one that AWS refused without two writes for each retry, so this process remembers the answers, and any
 * request that it cannot account for counts as in flight.
 */
import { InProgress, OWED, tookNoEffect } from "../kind.ts";
import type { Pass } from "../reconcile/pass.ts";
import { LATEST_LANDING } from "./strategies.ts";

/** For a request that the record says may have been sent. `entries` are those of `applied` that it would change. */
export async function noteIfUnanswered(pass: Pass, request: string, entries: string[]): Promise<void> {
  const { draft, env, memory } = pass;
  if (memory.accountedFor === request) return;
  const earlier = landsUntil(pass) === undefined ? [] : (draft.record.inFlight?.entries ?? []);
  draft.note({ inFlight: { at: env.clock.now(), request, entries: [...new Set([...earlier, ...entries])] } });
  await draft.save();
  memory.accountedFor = request;
}

/** An entry stays owed until AWS accepts it, so an update with any such entry may be on its way. */
export async function noteUnansweredUpdate(pass: Pass): Promise<void> {
  const { updating, applied = {} } = pass.draft.record;
  const owed = Object.keys(applied).filter((entry) => applied[entry] === OWED);
  if (updating && owed.length > 0) await noteIfUnanswered(pass, updating.changes, owed);
}

export async function sendAccounted<T>({ memory }: Pass, request: string, send: () => Promise<T>): Promise<T> {
  memory.accountedFor = undefined;
  try {
    const answer = await send();
    memory.accountedFor = request;
    return answer;
  } catch (error) {
    if (tookNoEffect(error) || error instanceof InProgress) memory.accountedFor = request;
    throw error;
  }
}

/** Until when an unanswered request may still land, if one may. */
export function landsUntil({ draft, env }: Pass): number | undefined {
  const until = (draft.record.inFlight?.at ?? -Infinity) + LATEST_LANDING * env.options.settleMs;
  return env.clock.now() < until ? until : undefined;
}
