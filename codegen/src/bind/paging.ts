import type { FamilySettings, Paging } from "@hawser/binding";
import type { SdkFacts } from "../facts.ts";
import { operationOf } from "./calls.ts";
import { matchName } from "./shapes.ts";

/** AWS's usual pairs, for the operations that the SDK has no paginator for. A response may have both kinds of marker. */
const USUAL: Paging[] = [
  { input: "NextToken", output: "NextToken" },
  { input: "Marker", output: "NextMarker" },
  { input: "Marker", output: "Marker" },
];

export function pagingOf(family: FamilySettings, sdk: SdkFacts, name: string): Paging | undefined {
  const known = sdk.operations[name]?.paging;
  if (known) return known;
  const operation = operationOf(sdk, name);
  for (const pair of [family.paging ?? [], USUAL].flat()) {
    const [input, output] = (["input", "output"] as const).map(
      (side) => matchName(operation[side], pair[side])?.path[0],
    );
    if (input !== undefined && output !== undefined) return { input, output };
  }
  return undefined;
}

/** By operation, for those of `names` that have pages. */
export function pagingByOperation(family: FamilySettings, sdk: SdkFacts, names: string[]): Record<string, Paging> {
  return Object.fromEntries(
    names.flatMap((name) => {
      const paging = pagingOf(family, sdk, name);
      return paging ? [[name, paging]] : [];
    }),
  );
}
