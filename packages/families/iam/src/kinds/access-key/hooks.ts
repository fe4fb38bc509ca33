import { createHmac } from "node:crypto";
import { homeRegionOf } from "@hawser/aws";
import type { Context, ResourceContext } from "@hawser/binding";
import { asFields, asText, type Fields } from "@hawser/runtime";
import type { AccessKeyTypes } from "../../../generated/access-key.types.ts";
import { checkPgpKey } from "../../pgp.ts";
import { unlessGone } from "../../errors.ts";

export async function createKey({ spec }: Context<AccessKeyTypes>, standard: () => Promise<Fields>): Promise<Fields> {
  await checkPgpKey(spec);
  return standard();
}

export function secretOf({ AccessKey }: Fields): string {
  const secret = asText(asFields(AccessKey).SecretAccessKey);
  if (secret === undefined) throw new Error("AWS's answer has no SecretAccessKey");
  return secret;
}

const SMTP_PASSWORD_VERSION = 4;

/** SES derives it as it would a signing key, so it is good in one region. */
export function smtpPassword(secret: string, region: string): string {
  const signature = ["11111111", region, "ses", "aws4_request", "SendRawEmail"].reduce<Buffer>(
    (key, part) => createHmac("sha256", key).update(part).digest(),
    Buffer.from(`AWS4${secret}`),
  );
  return Buffer.concat([Buffer.of(SMTP_PASSWORD_VERSION), signature]).toString("base64");
}

/** As upstream's, it is for the region in which IAM signs. */
export const smtpPasswordOf = (response: Fields, { partition }: Context<AccessKeyTypes>): string =>
  smtpPassword(secretOf(response), homeRegionOf({ endpoint: { partitionId: partition } }));

/** A key that has signed a request is one that somebody has. */
export async function lastUser({ call, resource }: ResourceContext<AccessKeyTypes>): Promise<string | undefined> {
  const answer = await unlessGone(call("GetAccessKeyLastUsed", { AccessKeyId: resource.AccessKeyId }));
  const { LastUsedDate, ServiceName = "AWS" } = answer?.AccessKeyLastUsed ?? {};
  return LastUsedDate && `a caller of ${ServiceName}`;
}
