import type { Family } from "@hawser/catalog";
import { InvalidArgumentError } from "commander";
import { familyNames } from "./catalogue.ts";

export const FAMILIES = [...familyNames, "config"];

/** The parser of an option that names a provider. */
export function family(text: string): Family {
  if (!FAMILIES.includes(text)) throw new InvalidArgumentError(`The families are ${FAMILIES.join(", ")}.`);
  return text;
}
