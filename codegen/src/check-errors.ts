/** A misspelt error code would never match: a resource that is gone would be an error for ever. */
import { callsOf, type FamilySettings, type KindConfig, type Table } from "@hawser/binding";
import type { SdkFacts } from "./facts.ts";

/** Any service may answer with these, and few list them in their models. */
const COMMON = [
  ...["AccessDenied", "AccessDeniedException", "InvalidAction", "MissingParameter", "OptInRequired"],
  ...["InvalidParameterCombination", "InvalidParameterValue", "ValidationError", "ValidationException"],
];

const stemOf = (code: string): string => code.toLowerCase().replace(/(exception|fault)$/, "");

export function* checkErrors(
  family: FamilySettings,
  config: KindConfig,
  table: Table,
  sdk: SdkFacts,
): Generator<string> {
  const { errors = [] } = sdk;
  // Such a model, as EC2's, tells nothing.
  if (errors.length === 0) return;
  const known = [...errors, ...COMMON, ...(family.unmodelledErrors ?? [])];
  const lists = {
    notFound: config.notFound ?? [],
    waitsOn: (config.waitsOn ?? []).map(({ code }) => code),
    absent: callsOf(table).flatMap((call) => (call as { absent?: string[] }).absent ?? []),
  };
  for (const [key, codes] of Object.entries(lists)) {
    for (const code of new Set(codes.filter((each) => !known.includes(each)))) {
      const named = errors.find((error) => stemOf(error) === stemOf(code));
      const mend = named
        ? `the SDK calls it ${named}`
        : "correct it, or if AWS does send it, add it to the family's unmodelledErrors";
      yield `${key} names ${code}, which is no error of this service; ${mend}`;
    }
  }
}
