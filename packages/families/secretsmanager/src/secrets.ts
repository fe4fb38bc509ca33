/** What all kinds share: the three spellings of a secret, and its time between a delete and the end. */
import type { DescribeSecretResponse } from "@aws-sdk/client-secrets-manager";
import { AwsError, undefinedOn } from "@hawser/aws";
import { exact } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";

/** A full ARN ends in it. A partial one ends in the name. */
const SUFFIX = /-[A-Za-z0-9]{6}$/;

const isArn = (id: string): boolean => id.startsWith("arn:");
const lastPartOf = (id: string): string => id.slice(id.lastIndexOf(":") + 1);

export const secretNameOf = (id: string): string => (isArn(id) ? lastPartOf(id).replace(SUFFIX, "") : id);

/** Two full ARNs with one name are two secrets, of which one was made after the other was deleted. */
export function isSameSecret(a: string, b: string): boolean {
  const spells = (short: string, long: string): boolean =>
    isArn(long) && [long, long.replace(SUFFIX, "")].some((form) => short === (isArn(short) ? form : lastPartOf(form)));
  return a === b || spells(a, b) || spells(b, a);
}

/** The field by which a kind names its secret. */
export const secretField = {
  sdk: "SecretId",
  same: exact((want: unknown, have: unknown) => isSameSecret(String(want), String(have))),
  meaning: (id: unknown) => secretNameOf(String(id)),
};

/** Holders are told apart by the name in their id. Where that misleads, two objects could hold one setting. */
export function refuseAmbiguous(id: string, { Name, ARN = "" }: Pick<DescribeSecretResponse, "Name" | "ARN">): void {
  if (Name === undefined || !ARN.startsWith(`${id}-`) || secretNameOf(id) === Name) return;
  throw new Refusal(`${id} is a partial ARN that looks like a full one. Use the secret's name, or ${ARN}`);
}

export const isMarkedForDeletion = (error: unknown): boolean =>
  error instanceof AwsError &&
  error.code === "InvalidRequestException" &&
  /marked for deletion|was deleted/.test(error.detail);

export const RESTORE = "To keep it, restore the secret with RestoreSecret before its recovery window ends";

export const howToRestore = ({ DeletedDate }: DescribeSecretResponse): string | undefined => DeletedDate && RESTORE;

export const unlessGone = <T>(call: Promise<T>): Promise<T | undefined> =>
  undefinedOn("ResourceNotFoundException", call);
