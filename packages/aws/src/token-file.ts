import { readFile, stat } from "node:fs/promises";
import { messageOf } from "@hawser/runtime";
import { credentialsError } from "./errors.ts";

/** STS accepts no more than 20,000 characters. */
const MAX_BYTES = 65_536;

/** The path comes from a ProviderConfig, so a device or a huge file must not be read. */
export async function readTokenFile(path: string): Promise<string> {
  try {
    const file = await stat(path);
    if (!file.isFile() || file.size > MAX_BYTES) throw new Error("it is not a regular file of at most 64 KiB");
    const token = (await readFile(path, "utf8")).trim();
    if (token === "") throw new Error("it is empty");
    return token;
  } catch (error) {
    throw credentialsError("InvalidWebIdentityToken", `cannot use the token file ${path}: ${messageOf(error)}`);
  }
}
