/** What a write may have to wait for. */
import type { PassingRefusal } from "@hawser/binding";
import { AwaitingDeletions, type Relative } from "@hawser/runtime";

const MAX_NAMED = 10;

/** AWS says the same of a certificate that is still pending as of one that it can never use. */
export const pendingCertificate: PassingRefusal[] = [
  { code: "UnsupportedCertificate", for: "the certificate to be issued", minutes: 75 },
  { code: "CertificateNotFoundException", for: "the certificate to be issued", minutes: 5 },
];

export const newTargetGroup: PassingRefusal = { code: "TargetGroupNotFoundException", for: "its target group" };

export const newListener: PassingRefusal = { code: "ListenerNotFoundException", for: "its listener" };

/** Throws the wait that names what keeps a resource from being deleted, unless nothing does. */
export function awaitUsers(users: Relative[], toDo: string): void {
  if (users.length === 0) return;
  const names = users.map(({ name }) => name).sort();
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  throw new AwaitingDeletions(`${names.slice(0, MAX_NAMED).join(", ")}${more} to ${toDo}`, users);
}
