/** What each kind was checked against, other than our own stand-in. Each source keeps the list of its kinds. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { familyFolder } from "@hawser/catalog";
import { ROOT } from "../paths.ts";

const LISTS = {
  "Terraform's requests": "packages/testkit/src/parity/kinds.json",
  "responses recorded from AWS": "packages/testkit/src/recordings/kinds.json",
};

function motoKindsOf(family: string): string[] {
  const file = join(ROOT, familyFolder(family), "stand-in/service.json");
  return existsSync(file) ? ((JSON.parse(readFileSync(file, "utf8")) as { motoKinds?: string[] }).motoKinds ?? []) : [];
}

export function evidenceFor(family: string, kind: string): string[] {
  const kindsIn = (list: string): string[] => JSON.parse(readFileSync(join(ROOT, list), "utf8")) as string[];
  const sources = Object.entries(LISTS).flatMap(([source, list]) =>
    kindsIn(list).includes(`${family}/${kind}`) ? source : [],
  );
  return motoKindsOf(family).includes(kind) ? [...sources, "moto"] : sources;
}
