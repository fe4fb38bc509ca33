import type { AwsCredentialIdentity } from "@smithy/types";
import { configError, type AwsError } from "./errors.ts";

const SECTION = /^\[([^\]]*)\]\s*(?:[#;].*)?$/s;
const SETTING = /^([\w.-][\w.\s-]*)[=:](.*)$/s;
const QUOTED = /^(["'])(.*?)\1\s*(?:[#;].*)?$/s;
const COMMENT = /(?:^|\s)[#;]/;
/** Keys go into HTTP headers. */
const PRINTABLE = /^[!-~]*$/;
const KEYS = new Set(["aws_access_key_id", "aws_secret_access_key", "aws_session_token"]);

/**
 * Reads the default profile of an AWS credentials file. The SDK's parser skips what it cannot read and keeps quotes,
 * so a slip would surface only as a rejected signature. Errors name `origin` and a line, never any content.
 */
export function parseCredentialsFile(text: string, origin: string): AwsCredentialIdentity {
  const invalid = (problem: string): AwsError => configError("InvalidCredentialsFile", `${origin}: ${problem}`);
  if (text.includes("\0")) throw invalid("line 1 is not UTF-8 text; save the file as UTF-8, not UTF-16");

  const found = new Map<string, string>();
  // Settings above the first heading count as the default profile's, as they do upstream.
  let inDefault = true;
  for (const [index, untrimmed] of text.split(/\r\n|\r|\n/).entries()) {
    // Trimming takes a byte order mark too.
    const line = untrimmed.trim();
    if (line === "" || line.startsWith("#") || line.startsWith(";")) continue;

    const section = SECTION.exec(line)?.[1];
    if (section !== undefined) {
      inDefault = /^(profile\s+)?default$/i.test(section.trim());
      continue;
    }
    const [, name, rest = ""] = SETTING.exec(line) ?? [];
    if (name === undefined) throw invalid(`line ${index + 1} is not a [profile] heading, a key = value or a comment`);
    const key = name.trim().toLowerCase();
    if (!inDefault || !KEYS.has(key)) continue;

    const value = valueOf(rest);
    if (value === undefined) throw invalid(`line ${index + 1} has a quote that is not closed at the end of its value`);
    if (!PRINTABLE.test(value)) throw invalid(`line ${index + 1} has a space or a non-ASCII character in its value`);
    found.set(key, value);
  }

  const required = (key: string): string => {
    const value = found.get(key);
    if (!value) throw invalid(`the [default] profile has no ${key}`);
    return value;
  };
  const sessionToken = found.get("aws_session_token");
  return {
    accessKeyId: required("aws_access_key_id"),
    secretAccessKey: required("aws_secret_access_key"),
    ...(sessionToken && { sessionToken }),
  };
}

function valueOf(rest: string): string | undefined {
  const text = rest.trim();
  if (/^["']/.test(text)) return QUOTED.exec(text)?.[2]?.trim();
  return text.split(COMMENT, 1).join().trim();
}
