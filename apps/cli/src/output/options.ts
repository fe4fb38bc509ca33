import { Option, type Command } from "commander";

export type OutputFormat = "text" | "json";

export function outputOption(): Option {
  return new Option("-o, --output <format>", "how to print the result").choices(["text", "json"]).default("text");
}

/** The parser of an option that may be repeated, or given as a list with commas. */
export function listOf(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())];
}

export function repeatable<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

/** Ends the command's help with examples: what each does, and its command line. */
export function withExamples(command: Command, examples: Record<string, string>): Command {
  const entries = Object.entries(examples).map(([purpose, line]) => `  # ${purpose}\n  ${line}`);
  return command.addHelpText("after", `\nExamples:\n${entries.join("\n\n")}`);
}
