// Sharing and copying, which work alike for the snapshots of instances and of clusters.
import type { DBSnapshotAttribute, ModifyDBSnapshotAttributeMessage, Tag } from "@aws-sdk/client-rds";
import { AwsError } from "@hawser/stand-in";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { keyArn } from "./settings.ts";
import { RdsState } from "./state.ts";
import type { Store, Stored } from "./store.ts";
import { withTagList } from "./tag-list.ts";

export interface Shareable extends Stored {
  /** Account ids, or "all". */
  sharedWith: string[];
  /** The ARN of the snapshot that this is a copy of. */
  copyOf?: string;
  /** The database as it was. */
  source: { settings: { StorageEncrypted?: boolean; KmsKeyId?: string } };
}

export function viewSharing({ sharedWith }: Shareable): DBSnapshotAttribute[] {
  return [{ AttributeName: "restore", AttributeValues: sharedWith }];
}

export function share(
  snapshot: Shareable,
  input: Omit<ModifyDBSnapshotAttributeMessage, "DBSnapshotIdentifier">,
): void {
  const { ValuesToAdd = [], ValuesToRemove = [] } = input;
  if (input.AttributeName !== "restore") throw invalidValue("The only attribute is restore.");
  if (ValuesToAdd.some((value) => !/^(all|\d{12})$/.test(value))) throw invalidValue("Share with account ids or all.");
  const { StorageEncrypted, KmsKeyId } = snapshot.source.settings;
  if (StorageEncrypted && ValuesToAdd.some((value) => value === "all" || KmsKeyId === undefined)) {
    throw invalidValue("An encrypted snapshot can be shared only with named accounts, and not under the default key.");
  }
  snapshot.sharedWith = [...new Set([...snapshot.sharedWith, ...ValuesToAdd])]
    .filter((value) => !ValuesToRemove.includes(value))
    .sort();
}

/** An ARN may name another region, or another account that shares the snapshot. */
function findOriginal<T extends Shareable>(
  rds: RdsState,
  storeOf: (home: RdsState) => Store<T>,
  name: string,
): [RdsState, T] {
  const { account, accounts, region: here } = rds.scope;
  const [, , , region = here, owner = account.id] = name.startsWith("arn:") ? name.split(":") : [];
  const home = accounts.get(owner).state(RdsState, region);
  const original = storeOf(home).idle(name);
  if (owner !== account.id && !original.sharedWith.some((value) => value === "all" || value === account.id)) {
    throw new AwsError(storeOf(home).kind.missing, `${name} not found.`);
  }
  return [home, original];
}

export function copySnapshot<T extends Shareable>(
  rds: RdsState,
  storeOf: (home: RdsState) => Store<T>,
  [from, to]: [source: string, target: string],
  input: { KmsKeyId?: string; CopyTags?: boolean; Tags?: Tag[] },
): T {
  const [home, original] = findOriginal(rds, storeOf, from);
  const { source } = original;
  if (home !== rds && source.settings.StorageEncrypted && !input.KmsKeyId) {
    throw invalidCombination("An encrypted snapshot from elsewhere needs a KmsKeyId.");
  }
  const encryption = input.KmsKeyId ? { StorageEncrypted: true, KmsKeyId: keyArn(rds.scope, input.KmsKeyId) } : {};
  const copy = storeOf(rds).add({
    ...original,
    name: checkedIdentifier(to, 255),
    copyOf: storeOf(home).arn(original),
    sharedWith: [],
    source: { ...source, settings: { ...source.settings, ...encryption } },
    tags: withTagList(input.CopyTags && !input.Tags?.length ? original.tags : {}, input.Tags),
  });
  return storeOf(rds).begin(copy, "creating", "snapshotCreating");
}
