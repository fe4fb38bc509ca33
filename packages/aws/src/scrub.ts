import type { AwsCredentialIdentity } from "@smithy/types";

/** The SDK's own marking cannot be relied on: it misses MQ's passwords. */
const SECRET_MEMBER = /(password|passphrase|token|secret|secretstring|secretaccesskey|privatekey)$/i;
const MAX_LENGTH = 1500;

/** What differs from one try to the next, and so would rewrite a condition each time. */
const NOISE = [
  / ?[,;(]? ?\b(?:extended )?request ?id: ?[\w./+=-]+\)?/gi,
  /\s*Encoded authorization failure message: \S+/g,
  // A rejected signature comes with the whole signed request, session token included.
  /\s*The Canonical String for this request[^]*/g,
];

export function scrub(message: string, secrets: string[]): string {
  let clean = message;
  for (const secret of secrets.toSorted((a, b) => b.length - a.length)) clean = clean.replaceAll(secret, "[redacted]");
  // Before the patterns, which take quadratic time over a long run of spaces.
  clean = clean.replace(/\s+/g, " ");
  for (const pattern of NOISE) clean = clean.replace(pattern, "");
  return clean.replace(/\s+/g, " ").trim().slice(0, MAX_LENGTH);
}

/** The values in a request that AWS might echo and nobody may see. */
export function secretsOf(input: object, credentials: AwsCredentialIdentity | undefined): string[] {
  // A short key is a dummy such as "test", and hiding it would only shred the message.
  const keys = [credentials?.secretAccessKey ?? "", credentials?.sessionToken ?? ""].filter((key) => key.length >= 8);
  return [...keys, ...secretMembers(input)];
}

function secretMembers(value: unknown): string[] {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return [];
  return Object.entries(value as Record<string, unknown>).flatMap(([name, member]) =>
    typeof member === "string" && member.length >= 3 && SECRET_MEMBER.test(name) ? [member] : secretMembers(member),
  );
}
