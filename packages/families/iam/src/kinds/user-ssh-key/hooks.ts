import { createPublicKey } from "node:crypto";
import { type Context, exact, type Hooks } from "@hawser/binding";
import { asText } from "@hawser/runtime";
import type { UserSSHKeyTypes } from "../../../generated/user-ssh-key.types.ts";
import { withoutSpace } from "../../pem.ts";
import { unlessGone } from "../../errors.ts";

export const inEncoding: NonNullable<Hooks<UserSSHKeyTypes>["read"]> = ({ spec, place }, id, standard) =>
  standard({ UserName: place.username, SSHPublicKeyId: id, Encoding: spec.encoding ?? "SSH" });

/** A number as SSH writes it: its length, then its bytes, which must not begin with a sign bit. */
function sshNumber(base64url = ""): Buffer {
  const digits = Buffer.from(base64url, "base64url");
  const bytes = (digits[0] ?? 0) < 0x80 ? digits : Buffer.concat([Buffer.of(0), digits]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

/** The key's base64 as in an ssh-rsa line, from such a line or from PEM. AWS takes either, and drops the comment. */
function keyIn(value: unknown): string {
  const text = asText(value) ?? "";
  if (!text.includes("-----BEGIN")) return text.trim().split(/\s+/)[1] ?? text;
  try {
    const { e, n } = createPublicKey(text.trim()).export({ format: "jwk" });
    return Buffer.concat([Buffer.from("\0\0\0\x07ssh-rsa"), sshNumber(e), sshNumber(n)]).toString("base64");
  } catch {
    return withoutSpace(text);
  }
}

export const sameKey = exact((want: unknown, have: unknown) => keyIn(want) === keyIn(have));

/** The listing has no bodies, so each of the user's few keys is read. */
export async function uploadsOf({ call, list, place }: Context<UserSSHKeyTypes>, body: string): Promise<string[]> {
  const UserName = place.username;
  const ids: string[] = [];
  for (const { SSHPublicKeyId = "" } of (await unlessGone(list("ListSSHPublicKeys", "SSHPublicKeys", { UserName }))) ??
    []) {
    const answer = await unlessGone(call("GetSSHPublicKey", { UserName, SSHPublicKeyId, Encoding: "SSH" }));
    if (sameKey(body, answer?.SSHPublicKey?.SSHPublicKeyBody)) ids.push(SSHPublicKeyId);
  }
  return ids;
}
