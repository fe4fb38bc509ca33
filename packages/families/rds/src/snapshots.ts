/** What the kinds of snapshot have in common: their states, and which accounts may restore them. */
import { afterCreate, type KindDefaults, type ResourceContext, sendEach } from "@hawser/binding";
import type { DBSnapshotAttribute } from "@aws-sdk/client-rds";
import type { SnapshotTypes } from "../generated/snapshot.types.ts";

export const anySnapshot = {
  incarnation: "SnapshotCreateTime",
  createdAt: "SnapshotCreateTime",
  // Another snapshot under this name would be of another moment.
  protectedWhen: () => true,
  holdsData: true,
  states: {
    member: "Status",
    creating: ["pending", "creating"],
    ready: ["available"],
    deleting: ["deleting"],
    gone: ["deleted"],
    failed: ["failed", "incompatible-restore", "incompatible-parameters"],
  },
} satisfies KindDefaults;

/** AWS keeps the accounts as the values of this attribute, where `all` stands for everyone. */
const RESTORE = "restore";

interface Sharing {
  sharedAccounts?: string[] | undefined;
}

export const accountsIn = (attributes: DBSnapshotAttribute[] = []): string[] =>
  attributes.find(({ AttributeName }) => AttributeName === RESTORE)?.AttributeValues ?? [];

interface SharingChange {
  AttributeName: string;
  ValuesToAdd?: string[];
  ValuesToRemove?: string[];
}

/** An account that AWS refuses must not keep another from losing its access. */
export async function changeSharing(
  { want, have }: { want: Sharing; have: Sharing },
  send: (change: SharingChange) => Promise<unknown>,
): Promise<void> {
  const [wanted, shared] = [want.sharedAccounts ?? [], have.sharedAccounts ?? []];
  const changed = [...new Set([...shared, ...wanted])].filter(
    (each) => wanted.includes(each) !== shared.includes(each),
  );
  const sendFor = (accounts: string[]): Promise<unknown> => {
    const add = accounts.filter((account) => wanted.includes(account));
    const remove = accounts.filter((account) => shared.includes(account));
    return send({
      AttributeName: RESTORE,
      ...(add.length > 0 && { ValuesToAdd: add }),
      ...(remove.length > 0 && { ValuesToRemove: remove }),
    });
  };
  await sendEach(changed, sendFor, (account) => `account ${account}`);
}

/** Copied into the spec, a share that someone made by hand would be granted again each time they revoked it. */
export const sharing = { create: afterCreate, lateInit: false } as const;

type OnSnapshot = Pick<ResourceContext<SnapshotTypes>, "resource"> & {
  call: ResourceContext<
    Omit<SnapshotTypes, "operations"> & {
      operations: Pick<SnapshotTypes["operations"], "DescribeDBSnapshotAttributes" | "ModifyDBSnapshotAttribute">;
    }
  >["call"];
};

/** The rule for `sharedAccounts` of an instance's snapshot, or of a copy of one. */
export const instanceSnapshotSharing = {
  ...sharing,
  async read({ call, resource: { DBSnapshotIdentifier } }: OnSnapshot): Promise<string[]> {
    const { DBSnapshotAttributesResult } = await call("DescribeDBSnapshotAttributes", { DBSnapshotIdentifier });
    return accountsIn(DBSnapshotAttributesResult?.DBSnapshotAttributes);
  },
  async update(context: OnSnapshot & { want: Sharing; have: Sharing }): Promise<void> {
    const { DBSnapshotIdentifier } = context.resource;
    await changeSharing(context, (change) =>
      context.call("ModifyDBSnapshotAttribute", { DBSnapshotIdentifier, ...change }),
    );
  },
};
