/** What each kind was checked against, other than our own stand-in. Its family's folder tells. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { familyFolder } from "@hawser/catalog";
import { ROOT } from "../paths.ts";

export function evidenceFor(family: string, kind: string): string[] {
  const fileOf = (path: string): string => join(ROOT, familyFolder(family), path);
  const read = (path: string): unknown =>
    existsSync(fileOf(path)) ? JSON.parse(readFileSync(fileOf(path), "utf8")) : undefined;
  const recorded = read("test/recordings/kinds.json") as string[] | undefined;
  const service = read("stand-in/service.json") as { motoKinds?: string[] } | undefined;
  const sources = {
    "Terraform's requests": existsSync(fileOf(`test/parity/record/${kind}.txt`)),
    "responses recorded from AWS": recorded?.includes(kind),
    moto: service?.motoKinds?.includes(kind),
  };
  return Object.entries(sources).flatMap(([source, holds]) => (holds ? source : []));
}
