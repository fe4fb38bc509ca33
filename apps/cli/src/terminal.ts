import { stripVTControlCharacters } from "node:util";

/** Text from a manifest, a server or AWS, with nothing left that a terminal would obey. Line breaks stay. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\t|\r(?!\n)/g, " ")
    .replaceAll("\r", "")
    .replace(/[^\P{Cc}\n]|[\p{Bidi_Control}\u2028\u2029]/gu, "\uFFFD");
}

export function printableLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** For JSON, and YAML in double quotes: the same text, with what a terminal or a parser would obey as `\u` escapes. */
export function escapeUnprintable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|[\p{Bidi_Control}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Whether lines can be redrawn in place. */
export function canRedraw(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

/** Honours NO_COLOR, and never colours a pipe or a file. */
export function canColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && !process.env.NO_COLOR && stream.hasColors();
}

export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
