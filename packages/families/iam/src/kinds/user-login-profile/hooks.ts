import { randomInt } from "node:crypto";
import type { Context, ResourceContext } from "@hawser/binding";
import { type Fields, Refusal } from "@hawser/runtime";
import type { UserLoginProfileTypes } from "../../../generated/user-login-profile.types.ts";
import { checkPgpKey } from "../../pgp.ts";

/** The classes that an account's password policy can ask for. */
const CLASSES = ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "!@#$%^&*()_+-=[]{}|'"];
const CHARACTERS = CLASSES.join("");
const [MIN_LENGTH, MAX_LENGTH] = [5, 128];

export function newPassword(length = 20): string {
  if (!Number.isInteger(length) || length < MIN_LENGTH || length > MAX_LENGTH)
    throw new Refusal(`passwordLength must be a whole number from ${MIN_LENGTH} to ${MAX_LENGTH}`);
  for (;;) {
    const drawn = Array.from({ length }, () => CHARACTERS.charAt(randomInt(CHARACTERS.length)));
    if (CLASSES.every((each) => drawn.some((character) => each.includes(character)))) return drawn.join("");
  }
}

/** The password joins the response, and is delivered like a secret that AWS gives out once. */
export async function createWithPassword(
  { spec, request }: Context<UserLoginProfileTypes> & { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  await checkPgpKey(spec);
  const Password = (request.Password = newPassword(spec.passwordLength));
  return { ...(await standard()), Password };
}

export const passwordOf = ({ Password }: Fields): string => String(Password);

/** The time of the last sign-in outlives a password, so an earlier one says nothing of this. */
export async function signedInUser(context: ResourceContext<UserLoginProfileTypes>): Promise<string | undefined> {
  const { UserName, CreateDate } = context.resource;
  const lastUsed = (await context.call("GetUser", { UserName })).User?.PasswordLastUsed;
  return lastUsed && CreateDate && lastUsed >= CreateDate ? "somebody who has signed in" : undefined;
}
