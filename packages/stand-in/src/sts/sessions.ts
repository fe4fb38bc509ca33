import { type Account, defaultRegion } from "../account.ts";
import { AwsError } from "../errors.ts";
import type { Service } from "../service.ts";
import type { WireRequest } from "../wire/protocol.ts";

export interface Session {
  token: string;
  expiresAt: number;
  arn: string;
  userId: string;
}

class Sessions {
  readonly byAccessKeyId = new Map<string, Session>();
}

/** The credentials issued for an account's roles. They are good in every region. */
export function sessionsOf(account: Account): Map<string, Session> {
  return account.state(Sessions, defaultRegion).byAccessKeyId;
}

export function refusalOfCredentials(
  account: Account,
  accessKeyId: string,
  { headers }: WireRequest,
  { errors: { expiredToken } }: Service,
): AwsError | undefined {
  const session = sessionsOf(account).get(accessKeyId);
  if (session === undefined) return undefined;
  if (headers["x-amz-security-token"] !== session.token) {
    return new AwsError("InvalidClientTokenId", "The session token does not belong to this access key.", 403);
  }
  if (Date.now() < session.expiresAt) return undefined;
  return new AwsError(expiredToken.code, "The token has expired", expiredToken.status);
}
