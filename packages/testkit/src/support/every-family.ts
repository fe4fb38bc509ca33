/** For a test that crosses all families. Importing this loads each of them, with its SDK client. */
import { sourceFamilies } from "@hawser/catalog";
import { examplesOfAll } from "./examples.ts";
import { loadFamily } from "./families.ts";

export const families = await Promise.all(sourceFamilies().map(loadFamily));

export const examples = await examplesOfAll();
