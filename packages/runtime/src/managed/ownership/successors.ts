/** Rule 3, first half: data is not deleted while another object is waiting to take it over, as after a rename. */
import { type External, type Observation, Refusal } from "../kind.ts";
import { describeObject } from "../object.ts";
import type { Pass } from "../reconcile/pass.ts";
import { type Contender, seniorHolderOf } from "./claims.ts";
import { contendersFor, targetOf, watchContender } from "./contenders.ts";

const isSuccessor = ({ object, standing }: Contender): boolean =>
  object.metadata.deletionTimestamp === undefined && standing !== "observer";

/** The last check before a delete, on current answers: a successor may have been applied a moment ago. */
export async function checkMayDelete(pass: Pass, external: External, observed: Observation): Promise<void> {
  const { draft, env } = pass;
  const contenders = await contendersFor(pass, await targetOf(env.kind, external, observed), "current");
  const senior = seniorHolderOf(draft.object, draft.record, contenders);
  if (senior) throw new Refusal(`${observed.externalName} is held by ${describeObject(senior.object)}`);

  const successors = env.kind.holdsData && !draft.record.deleting?.accepted ? contenders.filter(isSuccessor) : [];
  if (successors.length === 0) return;
  for (const successor of successors) await watchContender(pass, successor);
  const names = successors.map(({ object }) => describeObject(object)).join(" and ");
  throw new Refusal(
    `${observed.externalName} holds data and is kept, because ${names} is waiting to take it over. ` +
      "To hand it over, set this object's managementPolicies to [Observe]. " +
      "Beware that it is deleted as soon as no object waits for it",
  );
}
