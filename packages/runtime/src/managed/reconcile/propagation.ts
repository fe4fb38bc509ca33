/** A role or key that is seconds old is refused by other services until it has reached them. That is no failure. */
import type { Result } from "./outcome.ts";
import type { Pass } from "./pass.ts";

/** In settling times. Two minutes by default, which is how long Terraform allows for IAM. */
const PATIENCE = 4;

/** Turns such a refusal into a wait, until it has lasted so long that the spec is likelier to be wrong. */
export function allowForPropagation({ env, memory }: Pass, result: Result): Result {
  const { outcome } = result;
  if (outcome.is !== "failed" || outcome.awaits === undefined) {
    if (outcome.is === "settled") memory.awaitingSince = undefined;
    return result;
  }
  const now = env.clock.now();
  const since = (memory.awaitingSince ??= now);
  const until = since + (outcome.patienceMs ?? PATIENCE * env.options.settleMs);
  if (now >= until) return result;
  return { ...result, outcome: { is: "waiting", for: `${outcome.awaits} (${outcome.message})`, since, until } };
}
