import { randomBytes } from "node:crypto";
import type {
  AssumeRoleRequest,
  AssumeRoleResponse,
  AssumeRoleWithWebIdentityRequest,
  GetCallerIdentityResponse,
} from "@aws-sdk/client-sts";
import type { Scope } from "../account.ts";
import type { Call } from "../calls.ts";
import { AwsError } from "../errors.ts";
import { sessionsOf } from "./sessions.ts";

const hour = 3600;

export function parseRoleArn(arn: string): { partition: string; account: string; name: string } | undefined {
  const [, partition, account, name] = /^arn:([\w-]+):iam::(\d{12}):role\/(?:.*\/)?([^/]+)$/.exec(arn) ?? [];
  return partition && account && name ? { partition, account, name } : undefined;
}

function invalid(message: string): AwsError {
  return new AwsError("ValidationError", message);
}

function issue(scope: Scope, input: AssumeRoleRequest, longestSeconds: number): AssumeRoleResponse {
  const { RoleArn = "", RoleSessionName = "", DurationSeconds = hour } = input;
  const role = parseRoleArn(RoleArn);
  if (role === undefined) throw invalid(`${RoleArn} is not the ARN of a role.`);
  if (!/^[\w+=,.@-]{2,64}$/.test(RoleSessionName)) throw invalid("RoleSessionName is not a valid session name.");
  if (DurationSeconds < 900 || DurationSeconds > longestSeconds) {
    throw invalid(`DurationSeconds must be from 900 to ${longestSeconds}.`);
  }
  const account = scope.accounts.get(role.account);
  const unique = randomBytes(8).toString("hex").toUpperCase();
  // Ending in the account's id keeps the key's requests in that account.
  const accessKeyId = `ASIA${unique}${role.account}`;
  const session = {
    token: randomBytes(48).toString("base64"),
    expiresAt: Date.now() + Math.min(DurationSeconds * 1000, account.timing.tokenLifetime),
    arn: `arn:${role.partition}:sts::${role.account}:assumed-role/${role.name}/${RoleSessionName}`,
    userId: `AROA${unique}:${RoleSessionName}`,
  };
  sessionsOf(account).set(accessKeyId, session);
  return {
    Credentials: {
      AccessKeyId: accessKeyId,
      SecretAccessKey: randomBytes(30).toString("base64"),
      SessionToken: session.token,
      Expiration: new Date(session.expiresAt),
    },
    AssumedRoleUser: { Arn: session.arn, AssumedRoleId: session.userId },
    SourceIdentity: input.SourceIdentity,
  };
}

export function assumeRole(scope: Scope, input: AssumeRoleRequest, call: Call): AssumeRoleResponse {
  const chained = sessionsOf(scope.account).has(call.accessKeyId);
  return issue(scope, input, chained ? hour : 12 * hour);
}

export function assumeRoleWithWebIdentity(scope: Scope, input: AssumeRoleWithWebIdentityRequest): AssumeRoleResponse {
  if ((input.WebIdentityToken ?? "").length < 4) throw invalid("WebIdentityToken is too short.");
  return issue(scope, input, 12 * hour);
}

export function getCallerIdentity({ account }: Scope, _input: object, call: Call): GetCallerIdentityResponse {
  const session = sessionsOf(account).get(call.accessKeyId);
  return {
    Account: account.id,
    Arn: session?.arn ?? `arn:aws:iam::${account.id}:user/sandbox`,
    UserId: session?.userId ?? `AIDA${account.id}`,
  };
}
