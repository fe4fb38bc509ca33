import fc from "fast-check";
import { expect, it } from "vitest";
import { parseCredentialsFile } from "./credentials-file.ts";
import { AwsError } from "./errors.ts";

const seeded = { seed: 20261, numRuns: 500 };
const parse = (text: string) => parseCredentialsFile(text, "the file");
const value = fc.stringMatching(/^[A-Za-z0-9/+][A-Za-z0-9/+=]{15,60}$/);
const space = fc.constantFrom("", " ", "\t", "  ", "\u00a0");
const filler = fc.constantFrom("", "  ", "# aws_access_key_id = old", "; it's [a] note", "region = eu-west-1");
const remark = fc.constantFrom("", " # rotated", '\t; it\'s "new"');

const setting = (key: string, text: string) =>
  fc
    .tuple(space, fc.mixedCase(fc.constant(key)), space, space, fc.constantFrom("", '"', "'"), remark, space, filler)
    .map(([a, name, b, c, quote, note, d, next]) => [`${a}${name}${b}=${c}${quote}${text}${quote}${note}${d}`, next]);

it("reads a file as people save it like a clean one", () => {
  const other = fc.constantFrom([], ["[other]", "aws_access_key_id = OTHER", "aws_session_token = OTHER"]);
  const file = fc.tuple(value, value, fc.option(value, { nil: undefined })).chain(([id, secret, token]) =>
    fc.record({
      expected: fc.constant({ accessKeyId: id, secretAccessKey: secret, sessionToken: token }),
      bom: fc.constantFrom("", "\uFEFF"),
      newline: fc.constantFrom("\n", "\r\n", "\r"),
      lines: fc.tuple(
        other,
        fc.constantFrom("[default]", " [ Default ] ", "[DEFAULT] # main", "[profile default]"),
        setting("aws_secret_access_key", secret),
        setting("aws_access_key_id", id),
        token === undefined ? filler : setting("aws_session_token", token),
        other,
      ),
    }),
  );
  fc.assert(
    fc.property(file, ({ expected, bom, newline, lines }) => {
      expect(parse(bom + lines.flat(2).join(newline))).toEqual(expected);
    }),
    seeded,
  );
});

it("names a malformed line and quotes none of it", () => {
  const breakages = fc.constantFrom(
    "aws_secret_access_key %",
    "[%",
    'aws_secret_access_key = "%',
    "aws_session_token = % x",
    '{"key": "%"}',
  );
  fc.assert(
    fc.property(fc.stringMatching(/^[A-Z0-9]{20}$/), breakages, fc.nat(5), (secret, broken, blanks) => {
      const text = `[default]\r\n${"\r\n".repeat(blanks)}${broken.replace("%", secret)}\r\n`;
      expect(() => parse(text)).toThrow(`the file: line ${blanks + 2} `);
      expect(() => parse(text)).not.toThrow(secret);
    }),
    seeded,
  );
});

it("answers any text with usable keys or a config error", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constantFrom("\n", "[default]\n", "\naws_access_key_id=", "\naws_secret_access_key=", "abc", '"', " #"),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      let keys;
      try {
        keys = parse(`aws_access_key_id=a\naws_secret_access_key=b${pieces.join("")}`);
      } catch (error) {
        expect(error instanceof AwsError && error.class).toBe("config");
        return;
      }
      for (const key of Object.values(keys)) expect(key).toMatch(/^[!-~]+$/);
    }),
    seeded,
  );
});

it.each([
  ["", "has no aws_access_key_id"],
  ["[prod]\naws_access_key_id=a\naws_secret_access_key=b", "[default] profile has no aws_access_key_id"],
  ["[default]\naws_access_key_id=a\naws_secret_access_key=", "has no aws_secret_access_key"],
  [Buffer.from("[default]", "utf16le").toString(), "UTF-16"],
])("says what is wrong with %j", (text, problem) => {
  expect(() => parse(text)).toThrow(problem);
});
