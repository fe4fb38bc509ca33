/** What each kind was checked against, other than our own stand-in. Each source keeps the list of its kinds. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../paths.ts";

const LISTS = {
  "Terraform's requests": "packages/testkit/src/parity/kinds.json",
  "responses recorded from AWS": "packages/testkit/src/recordings/kinds.json",
  moto: "packages/sandbox/src/aws/moto-kinds.json",
};

export function evidenceFor(family: string, kind: string): string[] {
  const kindsIn = (list: string): string[] => JSON.parse(readFileSync(join(ROOT, list), "utf8")) as string[];
  return Object.entries(LISTS).flatMap(([source, list]) => (kindsIn(list).includes(`${family}/${kind}`) ? source : []));
}
