/** Reading a folder of recordings: `<service>/<Operation>.json`, and `<service>/Inputs.json`. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

export interface Recording {
  operation: string;
  source: string;
  scenario: string;
  status: number;
  response: any;
}

/** What a user wrote for a recorded resource. */
export interface Input {
  scenario: string;
  from: string;
  kind: string;
  version: string;
  id: string;
  forProvider: Record<string, any>;
}

export interface ServiceRecordings {
  service: string;
  recordings: Recording[];
  inputs: Input[];
}

const RECORDING = { source: "string", scenario: "string", status: "number", response: "object" };
const INPUT = {
  scenario: "string",
  from: "string",
  kind: "string",
  version: "string",
  id: "string",
  forProvider: "object",
};

function entriesIn(file: string, shape: Record<string, string>): any[] {
  let entries: unknown;
  try {
    entries = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`, { cause: error });
  }
  const fits = (entry: any) =>
    Object.entries(shape).every(([key, type]) => typeof (entry?.[key] ?? undefined) === type);
  if (Array.isArray(entries) && entries.every(fits)) return entries;
  throw new Error(`${file}: expected a list of {${Object.keys(shape).join(", ")}}`);
}

function readService(folder: string, service: string): ServiceRecordings {
  const files = readdirSync(join(folder, service)).filter((name) => name.endsWith(".json"));
  const entries = (name: string, shape: Record<string, string>) => entriesIn(join(folder, service, name), shape);
  return {
    service,
    inputs: files.includes("Inputs.json") ? entries("Inputs.json", INPUT) : [],
    recordings: files
      .filter((name) => name !== "Inputs.json")
      .flatMap((name) => entries(name, RECORDING).map((entry) => ({ ...entry, operation: basename(name, ".json") }))),
  };
}

export function readFolder(folder: string): ServiceRecordings[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => readService(folder, name));
}

export const titleOf = ({ operation, scenario, source }: Recording) =>
  `${operation} in ${scenario} (${basename(source)})`;
