/** Checks of what a config names outside its own fields: other kinds, and members of its writes. */
import { isRead } from "@hawser/aws";
import type { FamilyConfig, KindConfig, Table } from "@hawser/binding";
import { kindFolder, kindFolders } from "@hawser/catalog";
import { operationOf } from "./bind/calls.ts";
import type { SdkFacts } from "./facts.ts";
import type { Facts } from "./load/families.ts";

/** A target need not be served here, since upstream's providers may run beside ours. */
export function* checkTargets(family: FamilyConfig, { references }: Table, { plurals }: Facts): Generator<string> {
  for (const { path, target } of references) {
    const id = `${target.family}/${target.kind}`;
    const isOurs =
      target.family === family.name
        ? family.kinds.some(({ kind }) => kind === target.kind)
        : kindFolders(target.family).includes(kindFolder(target.family, target.kind));
    const namesake = Object.keys(plurals ?? {}).find((each) => each.toLowerCase() === id.toLowerCase());
    if (!plurals || namesake === id || (isOurs && (namesake === undefined || target.family === family.name))) continue;
    yield `${path.join(".")} refers to ${id}, which is no kind here or upstream${namesake ? `; it is ${namesake}` : ""}`;
  }
}

/** A member that no write has would leave the writes to overlap. */
export function* checkOneWritePer(
  family: FamilyConfig,
  { oneWritePer }: KindConfig,
  operations: string[],
  sdk: SdkFacts,
): Generator<string> {
  if (oneWritePer === undefined) return;
  // A family's default need not apply to each of its kinds.
  const isDefault = oneWritePer === family.defaults?.oneWritePer;
  const writes = (isDefault ? Object.keys(sdk.operations) : operations).filter((name) => !isRead(name));
  if (!writes.some((name) => oneWritePer in operationOf(sdk, name).input.members()))
    yield `oneWritePer names ${oneWritePer}, which no write of this ${isDefault ? "service" : "kind"} takes`;
}

export function* checkSharing(family: FamilyConfig, config: KindConfig): Generator<string> {
  for (const name of config.sharesWith ?? []) {
    if (!family.kinds.some(({ kind, sharesWith }) => kind === name && sharesWith?.includes(config.kind)))
      yield `sharesWith names ${name}, which is no kind of this family that names it back`;
  }
}
