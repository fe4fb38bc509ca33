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

/** Whether lines can be redrawn in place. */
export function canRedraw(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

/** Honours NO_COLOR, and never colours a pipe or a file. */
export function canColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && stream.hasColors();
}

export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
