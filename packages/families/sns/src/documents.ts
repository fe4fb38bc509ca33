/** The JSON documents of SNS that are not IAM policies. */
import { exact, stableJson } from "@hawser/binding";
import { asText, isFields } from "@hawser/runtime";

/** The text of a document after `tidy`. No document is the empty one, and text that is not JSON stands for itself. */
function canonical(document: unknown, tidy = (value: unknown): unknown => value): string {
  const text = asText(document) ?? "";
  try {
    return stableJson(tidy(JSON.parse(text.trim() || "{}")));
  } catch {
    return text;
  }
}

/** `{}` switches a filter or an archive off, after which SNS may report none. */
export const isOff = (document: unknown): boolean => canonical(document) === "{}";

export const sameDocument = exact((want: unknown, have: unknown): boolean => canonical(want) === canonical(have));

/** What SNS may write into a delivery policy that leaves it out. */
const FILLED_IN: Record<string, unknown> = {
  backoffFunction: "linear",
  disableSubscriptionOverrides: false,
  guaranteed: false,
  numMaxDelayRetries: 0,
  numMinDelayRetries: 0,
  numNoDelayRetries: 0,
};

function withoutFilledIn(value: unknown): unknown {
  if (!isFields(value)) return value;
  const chosen = Object.entries(value).filter(([name, item]) => item !== null && item !== FILLED_IN[name]);
  return Object.fromEntries(chosen.map(([name, item]) => [name, withoutFilledIn(item)]));
}

export const sameDeliveryPolicy = exact(
  (want: unknown, have: unknown): boolean => canonical(want, withoutFilledIn) === canonical(have, withoutFilledIn),
);
