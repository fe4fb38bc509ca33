/** A label is on one version at a time, so giving it to ours may take it from somebody else's. */
import type { Comparator, ResourceContext, Sides, UpdateContext } from "@hawser/binding";
import { asList, type Fields } from "@hawser/runtime";
import type { SecretVersionTypes } from "../../../generated/secret-version.types.ts";
import { secretOf, type Version } from "./version.ts";

/** AWS moves these two itself. Readers go by the first, and a rollback by the second. */
const isRemovable = (stage: string): boolean => stage !== "AWSCURRENT" && stage !== "AWSPREVIOUS";

const holderOf = (version: Version, stage: string): string | undefined =>
  Object.entries(secretOf(version).VersionIdsToStages ?? {}).find(([, stages]) => stages.includes(stage))?.[0];

interface Differences {
  missing: string[];
  /** Those of them that no version has, or only an older one. */
  add: string[];
  remove: string[];
  /** To add them unasked would undo a rollback, or come between the steps of a rotation. */
  needsEdit: boolean;
}

function differences(want: unknown, version: Version): Differences {
  const { VersionStages: live = [], StagesOfOlder = [] } = version;
  const wanted = asList(want).map(String);
  const missing = wanted.filter((stage) => !live.includes(stage));
  const add = missing.filter((stage) => holderOf(version, stage) === undefined || StagesOfOlder.includes(stage));
  return {
    missing,
    add,
    remove: live.filter((stage) => isRemovable(stage) && !wanted.includes(stage)),
    needsEdit: add.some((stage) => holderOf(version, stage) !== undefined || stage === "AWSPENDING"),
  };
}

const hasNothingToSend: Comparator<SecretVersionTypes> = (want, _have, { resource, strict }) => {
  const { add, remove, needsEdit } = differences(want, resource);
  return add.length + remove.length === 0 || (needsEdit && !strict);
};

const hasEvery: Comparator<SecretVersionTypes> = (want, _have, { resource }) =>
  differences(want, resource).missing.length === 0;

export const sameStages = Object.assign(hasNothingToSend, { surely: hasEvery });

async function takeOff(context: ResourceContext<SecretVersionTypes>, stages: string[]): Promise<void> {
  const { call, place, resource } = context;
  for (const VersionStage of stages) {
    const RemoveFromVersionId = resource.VersionId;
    await call("UpdateSecretVersionStage", { SecretId: place.secretId, VersionStage, RemoveFromVersionId });
  }
}

export async function moveStages(context: UpdateContext<SecretVersionTypes>): Promise<void> {
  const { call, place, resource, want } = context;
  const { add, remove } = differences(want.versionStages, resource);
  for (const VersionStage of add) {
    await call("UpdateSecretVersionStage", {
      SecretId: place.secretId,
      VersionStage,
      MoveToVersionId: resource.VersionId,
      // AWS refuses the move if the label has gone to yet another version since we looked.
      RemoveFromVersionId: holderOf(resource, VersionStage),
    });
  }
  await takeOff(context, remove);
}

/** AWS cannot delete a version. It drops one that has no label, in its own time. */
export async function removeStages(context: ResourceContext<SecretVersionTypes>): Promise<Fields> {
  await takeOff(context, differences([], context.resource).remove);
  return {};
}

export function lostStages({ spec, resource }: Sides<SecretVersionTypes>): string[] {
  const { missing, add, needsEdit } = differences(spec.versionStages, resource);
  const lost = missing.filter((stage) => needsEdit || !add.includes(stage));
  if (lost.length === 0) return [];
  return [
    `this version lacks ${lost.join(", ")}, and does not take a label back. ` +
      "Take it out of versionStages, or change the value to make a new version",
  ];
}
