/** Where one step's writes differ. */
import { kindOf } from "./life.ts";
import type { Replayed } from "./replay.ts";

export interface Difference {
  kind: string;
  life: string;
  step: string;
  /**
   * `+Call` or `+Call.Member` where only Hawser sends it, and `-` where only Terraform does. `refused` where Hawser
   * could not complete a step that Terraform did.
   */
  what: string;
  detail?: string;
}

/** Each side's SDK adds this by its own rules, after the request has left the code that is compared. */
const SIGNED_BY_SDK = "PreSignedUrl";

/** An empty block is sent by a side that fills it too, and what fills it is a difference of its own. */
const covers = (other: string, member: string) =>
  other === member || (member.endsWith("={}") && other.startsWith(`${member.slice(0, -3)}.`));

export function differencesOf({ life, step, writes: ours, error }: Replayed): Difference[] {
  const theirs = step.writes;
  const operations = [...new Set([...Object.keys(theirs), ...Object.keys(ours)])].sort();
  const only = (sign: string, operation: string, these: string[], those: string[]) =>
    these
      .filter((member) => member !== SIGNED_BY_SDK && !those.some((other) => covers(other, member)))
      .map((member) => ({ what: `${sign}${operation}.${member}` }));
  const found = operations
    .filter((operation) => operation !== step.refusedCall)
    .flatMap((operation): Pick<Difference, "what" | "detail">[] => {
      const [terraform, hawser] = [theirs[operation], ours[operation]];
      if (terraform && hawser)
        return [...only("-", operation, terraform, hawser), ...only("+", operation, hawser, terraform)];
      // A side that was stopped never came to its later calls.
      if (terraform ? error : step.refusedCall) return [];
      return [{ what: `${terraform ? "-" : "+"}${operation}`, detail: (terraform ?? hawser)!.join(" ") }];
    });
  if (error && !step.outcome) found.push({ what: "refused", detail: error });
  return found.map((each) => ({ kind: kindOf(life), life: life.name, step: step.name, ...each }));
}
