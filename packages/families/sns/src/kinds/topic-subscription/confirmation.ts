/** A subscription delivers nothing until its endpoint has agreed to it. */
import type { Sides } from "@hawser/binding";
import type { TopicSubscriptionTypes as Types } from "../../../generated/topic-subscription.types.ts";

type Seen = Pick<Sides<Types>, "spec" | "resource">;

export const isPending = ({ Attributes }: Types["resource"]): boolean => Attributes?.PendingConfirmation === "true";

/** As upstream, an object is Ready without a confirmation that it may take a person days to give. */
function holdsBackReady({ spec, resource }: Seen): boolean {
  const protocol = resource.Attributes?.Protocol ?? "";
  return protocol.startsWith("http") ? spec.endpointAutoConfirms === true : !protocol.startsWith("email");
}

const waitOf = ({ Attributes = {} }: Types["resource"]): string =>
  `for ${Attributes.Endpoint ?? "the endpoint"} to confirm the subscription, by the link that SNS has sent it. ` +
  "Until then it gets no messages, and the subscription cannot be deleted";

export const whyUnusable = (seen: Seen): string | undefined =>
  isPending(seen.resource) && holdsBackReady(seen) ? `Waiting ${waitOf(seen.resource)}` : undefined;

export function confirmationNotices(seen: Seen): string[] {
  const notices = isPending(seen.resource) && !holdsBackReady(seen) ? [`SNS waits ${waitOf(seen.resource)}`] : [];
  // Upstream writes its default of 1 into every spec, so only another value is somebody's wish.
  if ((seen.spec.confirmationTimeoutInMinutes ?? 1) !== 1)
    notices.push("confirmationTimeoutInMinutes has no effect: the wait lasts as long as SNS allows");
  return notices;
}
