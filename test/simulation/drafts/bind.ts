/** facts/ has the part of Terraform's and the SDK's schemas that the drafts use, in the formats of schemas/. */
import { readFileSync } from "node:fs";
import type { FamilySettings, KindConfig } from "@hawser/binding";
import { bindKind } from "../../../codegen/src/bind/kind.ts";

export function bindDraft(
  family: FamilySettings,
  kinds: KindConfig[],
  name: string,
  changes: Partial<KindConfig> = {},
) {
  const facts = JSON.parse(readFileSync(new URL(`facts/${family.name}.json`, import.meta.url), "utf8"));
  return bindKind({ ...family, kinds }, { ...kinds.find(({ kind }) => kind === name)!, ...changes }, facts);
}
