import { STSClient } from "@aws-sdk/client-sts";
import { AwsConnector } from "@hawser/aws";
import { CONFIG_SPEC } from "./rig.ts";

/** Throws unless the credentials that the providers will find are those of this account. */
export async function confirmAccount(typed: string, region: string) {
  const { env } = process;
  if (!env.AWS_PROFILE && env.AWS_DEFAULT_PROFILE) env.AWS_PROFILE = env.AWS_DEFAULT_PROFILE;
  // The providers would take the profile, and the command the keys.
  if (env.AWS_PROFILE && env.AWS_ACCESS_KEY_ID)
    throw new Error("Both a profile and AWS_ACCESS_KEY_ID are set, and may be of two accounts. Unset one.");

  const connector = new AwsConnector({ service: "sts", sdk: { Client: STSClient, commands: {} } });
  try {
    const session = await connector.connect({ spec: CONFIG_SPEC, region, readSecret: () => Promise.resolve("") });
    // It does not say which account it found, or the id could be pasted without a thought.
    if ((await session.accountId()) !== typed)
      throw new Error(`Your AWS credentials are not those of the account ${typed}. Nothing was changed.`);
  } finally {
    connector.close();
  }
}
