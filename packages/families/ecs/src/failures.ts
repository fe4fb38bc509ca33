import { asFields, asList, asText, type Fields } from "@hawser/runtime";

/** ECS answers a read of nothing with a list of failures, and only one reason among them means absent. */
export function onlyMissingMeansAbsent(response: Fields): void {
  const reasons = asList(response.failures).map((failure) => asText(asFields(failure).reason));
  const other = reasons.filter((reason) => reason !== "MISSING");
  if (other.length > 0) throw new Error(`ECS could not describe the resource: ${other.join(", ")}`);
}
