/** Which account an identity's keys belong to. */
import type { AwsCredentialIdentity } from "@smithy/types";
import { isExpiredToken } from "./classify.ts";
import { fixedCredentials, type Credentials } from "./credentials.ts";
import { AwsError, credentialsError } from "./errors.ts";
import { SharedFetch } from "./shared-fetch.ts";
import type { Sts } from "./sts.ts";

export interface Account {
  /** The latest answer, once someone has asked. */
  readonly known: string | undefined;
  id(): Promise<string>;
  /** Rejects unless the keys are the expected account's. Absent where the account cannot change. */
  confirm?(keys: AwsCredentialIdentity, expected: string): Promise<void>;
}

/** Of fixed keys, or of a role, whose ARN names it. */
export class FixedAccount implements Account {
  known: string | undefined;
  readonly #lookUp: SharedFetch<string>;

  constructor(credentials: Credentials, sts: Sts) {
    this.#lookUp = new SharedFetch(() => sts.accountId(credentials));
  }

  async id(): Promise<string> {
    return (this.known ??= await this.#lookUp.run());
  }
}

/** Of the environment, where a Pod Identity association or a shared file can be pointed elsewhere at any time. */
export class FollowingAccount implements Account {
  known: string | undefined;
  readonly #credentials: Credentials;
  readonly #sts: Sts;
  #latest: { keyId: string; account: FixedAccount } | undefined;

  constructor(credentials: Credentials, sts: Sts) {
    this.#credentials = credentials;
    this.#sts = sts;
  }

  async id(): Promise<string> {
    const keys = await this.#credentials.get();
    try {
      return await this.#ownerOf(keys);
    } catch (error) {
      if (!hasExpired(error)) throw error;
      return this.#ownerOf(await this.#credentials.get());
    }
  }

  async confirm(keys: AwsCredentialIdentity, expected: string): Promise<void> {
    const actual = await this.#ownerOf(keys);
    if (actual === expected) return;
    throw credentialsError("AccountChanged", `the provider's keys now lead to account ${actual}, not ${expected}`);
  }

  /** STS is asked even where the keys name an account: AWS_ACCOUNT_ID or a profile may be out of date. */
  async #ownerOf(keys: AwsCredentialIdentity): Promise<string> {
    if (this.#latest?.keyId !== keys.accessKeyId) {
      this.#latest = { keyId: keys.accessKeyId, account: new FixedAccount(fixedCredentials(keys), this.#sts) };
    }
    try {
      return (this.known = await this.#latest.account.id());
    } catch (error) {
      if (hasExpired(error)) this.#credentials.discard(keys);
      throw error;
    }
  }
}

const hasExpired = (error: unknown): boolean => error instanceof AwsError && isExpiredToken(error);
