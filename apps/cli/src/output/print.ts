import { styleText } from "node:util";
import { canColour, escapeUnprintable, printable } from "../terminal.ts";

type Style = Parameters<typeof styleText>[0];

/** Makes the text printable, and colours it when the stream is a terminal that wants colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return canColour(stream) ? styleText(style, printable(text), { validateStream: false }) : printable(text);
}

/** Writes lines to stdout as they are: text from outside must have been through `paint` or `printable`. */
export function printLines(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(""));
}

export function printJson(value: unknown): void {
  printLines([escapeUnprintable(JSON.stringify(value, undefined, 2))]);
}

export function warn(message: string): void {
  process.stderr.write(`${paint("yellow", "warning:", process.stderr)} ${printable(message)}\n`);
}

/** As in "1 object" and "2 objects". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
