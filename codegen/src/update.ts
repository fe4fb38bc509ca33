/** `npm run schemas`: extracts the facts again, regenerates, and says what follows from them. */
import { existsSync } from "node:fs";
import type { FamilyConfig } from "@hawser/binding";
import { sdkFacts } from "./extract/sdk.ts";
import { type ProviderSchema, terraformFacts } from "./extract/terraform.ts";
import { factsJson } from "./facts-json.ts";
import type { Files } from "./generate.ts";
import { type Facts, loadFacts, loadUpstream } from "./load/families.ts";
import { schemaFile } from "./paths.ts";
import { BREAKS, listed, type Review, reviewFamily } from "./review.ts";
import { sdkChanges } from "./sdk-changes.ts";

export interface Update {
  family: FamilyConfig;
  /** Undefined for a new family. */
  before: Facts | undefined;
  after: Facts;
  review: Review;
}

export function planUpdate(family: FamilyConfig, provider: ProviderSchema): Update {
  const known = loadUpstream(family.name);
  // With all of upstream's kinds, adding one needs no new extraction.
  const types = [...family.kinds, ...Object.values(known.upstream?.kinds ?? {})].flatMap(
    ({ terraform }) => terraform ?? [],
  );
  const after = { terraform: terraformFacts(provider, types), sdk: sdkFacts(family), ...known };
  const isExtracted = (["terraform", "sdk"] as const).every((name) => existsSync(schemaFile(family.name, name)));
  return {
    family,
    before: isExtracted ? loadFacts(family.name) : undefined,
    after,
    review: reviewFamily(family, after),
  };
}

export const schemaFiles = ({ family, after }: Update): Files =>
  new Map((["terraform", "sdk"] as const).map((name) => [schemaFile(family.name, name), factsJson(after[name])]));

export function summaryOf(updates: Update[], others: Review[]): string {
  const reviews = [...updates.map(({ review }) => review), ...others];
  const versions = updates.map(({ family, before, after }) => {
    const step = (name: "terraform" | "sdk"): string =>
      [...new Set([before?.[name].version ?? [], after[name].version].flat())].join(" -> ");
    return `${family.name}: Terraform provider ${step("terraform")}, SDK ${step("sdk")}`;
  });
  const inSdk = updates.flatMap(({ review, before, after }) =>
    before ? sdkChanges(review.models, before.sdk, after.sdk) : [],
  );
  const all = (part: "additions" | "unbound" | "breaks"): string[] => reviews.flatMap((review) => review[part]);
  return [
    versions.join("\n"),
    listed("Added or relaxed", all("additions")),
    listed("Changed in the SDK's requests", inSdk),
    listed("Unbound", all("unbound")),
    listed(BREAKS, all("breaks")),
  ].join("\n\n");
}
