/** What a run found, in a form that can go into a public bug report. */
import type { RequestCount } from "./rig.ts";

export interface StepResult {
  step: string;
  seconds: number;
  problems: string[];
}

export interface Findings {
  version: string;
  region: string;
  families: string[];
  results: StepResult[];
  requests: RequestCount[];
}

const HIDDEN: [RegExp, string][] = [
  // A denial names the caller, whose session is often a person's address.
  [/(:(?:assumed-role|user|federated-user)\/)[\w+=,.@/-]+/g, "$1<caller>"],
  [/(authorization failure message: )[\w-]+/gi, "$1<encoded>"],
  [/\b(?:AKIA|ASIA|AROA|AIDA)[A-Z0-9]{12,}/g, "<key id>"],
  [/(?<!\d)\d{12}(?!\d)/g, "<account>"],
];

export function redact(text: string, secrets: string[]): string {
  // A key in PEM may be quoted with other line breaks.
  const parts = secrets.flatMap((secret) => secret.split("\n")).filter((part) => part.length >= 8);
  const plain = parts.reduce((rest, part) => rest.replaceAll(part, "<secret>"), text);
  return HIDDEN.reduce((rest, [pattern, mark]) => rest.replace(pattern, mark), plain);
}

/** Indented code, which no text inside it can end. */
const asCode = (lines: string[]) => lines.join("\n").replace(/^/gm, "    ");

export function report({ version, region, families, results, requests }: Findings, secrets: string[]): string {
  const outcomes = results.map(
    ({ step, seconds, problems }) => `| ${step} | ${problems.length === 0 ? "passed" : "FAILED"} | ${seconds} s |`,
  );
  const failures = results
    .filter(({ problems }) => problems.length > 0)
    .map(({ step, problems }) => `## Failed: ${step}\n\n${asCode(problems)}`);
  const counts = requests.map(
    ({ service, operation, result, count }) => `| ${service} | ${operation} | ${result} | ${count} |`,
  );
  const sections = [
    "# Hawser against AWS",
    `Hawser ${version} on Node ${process.versions.node}, in ${region}, with ${families.join(", ")}.`,
    ["| Step | Result | Took |", "| --- | --- | --- |", ...outcomes].join("\n"),
    ...failures,
    "## The providers' requests",
    ["| Service | Operation | Result | Count |", "| --- | --- | --- | --- |", ...counts.sort()].join("\n"),
  ];
  return redact(`${sections.join("\n\n")}\n`, secrets);
}
