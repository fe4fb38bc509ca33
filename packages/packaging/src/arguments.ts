import { InvalidArgumentError } from "commander";

/** Makes a parser that throws into one whose refusals commander reports, with the option's name. */
export function asArgument<T>(parse: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };
}
