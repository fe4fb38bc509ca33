/** Rule 3, first half: data is not deleted while another object is waiting to take it over, as after a rename. */
import { connect } from "../inputs/provider-config.ts";
import { plainDesired } from "../inputs/secret-inputs.ts";
import { type External, type Observation, Refusal } from "../kind.ts";
import { describeObject, externalNameOf } from "../object.ts";
import { onlyObserves } from "../policies.ts";
import { proceed } from "../reconcile/outcome.ts";
import type { Pass } from "../reconcile/pass.ts";
import { type Contender, isInherited, seniorHolderOf } from "./claims.ts";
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
  const names = successors
    .map(({ object, certain }) => describeObject(object) + (certain ? "" : ", whose account is not known,"))
    .join(" and ");
  throw new Refusal(
    `${observed.externalName} holds data and is kept, because ${names} is waiting to take it over. ` +
      "To hand it over, set this object's managementPolicies to [Observe]. " +
      "Beware that it is deleted as soon as no object waits for it",
  );
}

/**
 * For an object that names a resource and cannot get as far as holding it. Until its record says which account it
 * means, it holds up the deletion of a namesake in every account.
 */
export async function noteAccountOfWaiter(pass: Pass): Promise<void> {
  const { draft, env } = pass;
  const { object, record } = draft;
  const name = externalNameOf(object);
  const canHoldUpDelete = (env.kind.holdsData || env.kind.sharesWith !== undefined) && !onlyObserves(object);
  if (!canHoldUpDelete || name === undefined || isInherited(object, record)) return;
  if ((record.id ?? record.attempt ?? record.account) !== undefined) return;
  // The pass has failed already, and its own error is the one to report.
  await proceed({}, () =>
    connect(pass, async (external) => {
      const claim = { id: name, place: env.kind.placeOf(plainDesired(pass), name), account: await external.account() };
      if (claim.account !== undefined) draft.note({ claim });
      return { outcome: { is: "settled" } };
    }),
  );
}
