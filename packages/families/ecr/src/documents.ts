/** The two sorts of JSON document that ECR stores, and hands back in a spelling of its own. */
import { exact, samePolicy, stableJson } from "@hawser/binding";
import { asText, isFields } from "@hawser/runtime";

/** Text that is no JSON stays as it is, for AWS to judge. */
function respelt(text: string, spell: (document: unknown) => string): string {
  try {
    return spell(JSON.parse(text.trim()));
  } catch {
    return text;
  }
}

/** AWS limits a document's length. Terraform sends none of its layout, so one that fitted then must fit now. */
const compact = (text: string): string => respelt(text, JSON.stringify);

/** Each list in a lifecycle policy is a set, since rules go by `rulePriority`. An empty one says nothing. */
function unordered(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => stableJson(unordered(item))).sort();
  if (!isFields(value)) return value;
  const members = Object.entries(value).filter(([, member]) => !Array.isArray(member) || member.length > 0);
  return Object.fromEntries(members.map(([name, member]) => [name, unordered(member)]));
}

const canonical = (text: unknown): string => respelt(asText(text) ?? "", (policy) => stableJson(unordered(policy)));

export const sameLifecycle = exact((want: unknown, have: unknown): boolean => canonical(want) === canonical(have));

export const lifecycleDocument = { same: sameLifecycle, encode: compact };
export const accessDocument = { same: samePolicy, encode: compact, neededForReady: true } as const;
