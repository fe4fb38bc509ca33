/** Reads and writes `record/<family>.<Kind>.txt`. `../README.md` explains the lines. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Item, type Life, type Outcome, patchBetween, patched, type Spec, wasTaken, type Witnessed } from "./life.ts";

const FOLDER = new URL("record/", import.meta.url);
const fileOf = (kind: string) => new URL(`${kind.replace("/", ".")}.txt`, FOLDER);

export const KINDS_FILE = new URL("../kinds.json", import.meta.url);

export const recordedKinds = () =>
  readdirSync(FOLDER)
    .map((name) => name.replace(/\.txt$/, "").replace(".", "/"))
    .sort();

export const saveKinds = () => writeFileSync(KINDS_FILE, `${JSON.stringify(recordedKinds(), null, 2)}\n`);

export const recordOf = (kind: string) => (existsSync(fileOf(kind)) ? readFileSync(fileOf(kind), "utf8") : undefined);

export const saveRecord = (kind: string, text: string) => writeFileSync(fileOf(kind), text);

/** `lives` are those of one kind, its example first. */
export function formatRecord(version: string, lives: Life<Witnessed>[]): string {
  const base = lives[0]!.steps[0]!.spec!;
  const sorted = lives.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const objects = [...new Set(sorted.flatMap(({ needs }) => needs.map((item) => JSON.stringify(item))))].sort();
  const labels = new Map<string, string>();
  for (const text of objects) {
    const { kind, name } = JSON.parse(text) as Item;
    const earlier = [...labels.values()].filter((label) => label.startsWith(`${kind}/${name}#`));
    labels.set(text, `${kind}/${name}#${earlier.length + 1}`);
  }
  const always = new Map<string, string[]>();
  for (const [operation, members] of sorted.flatMap(({ steps }) => steps.flatMap(({ writes }) => Object.entries(writes)))) {
    const shared = (always.get(operation) ?? members).filter((member) => members.includes(member));
    always.set(operation, shared);
  }

  const lines = [
    `terraform-provider-aws ${version}`,
    `name ${lives[0]!.externalName}`,
    `base ${JSON.stringify(base)}`,
    ...objects.map((text) => `object ${labels.get(text)} ${text}`),
    ...[...always].map(([operation, members]) => ["always", operation, ...members].join(" ")).sort(),
  ];
  for (const { name, digest, needs, steps } of sorted) {
    lines.push("", `life ${digest} ${name}`);
    if (needs.length > 0) lines.push(`  needs ${needs.map((item) => labels.get(JSON.stringify(item))).join(" ")}`);
    let current = base;
    for (const step of steps) {
      const patch = step.spec && JSON.stringify(patchBetween(current, step.spec));
      const outcome = [step.outcome, step.refusedCall].filter(Boolean).join(" ");
      lines.push(`  ${[step.name, outcome && `(${outcome})`, patch].filter(Boolean).join(" ")}`);
      for (const [operation, members] of Object.entries(step.writes).sort(([a], [b]) => (a < b ? -1 : 1)))
        lines.push(`    ${[operation, ...members.filter((each) => !always.get(operation)!.includes(each))].join(" ")}`);
      if (step.spec && wasTaken(step)) current = step.spec;
    }
  }
  return `${lines.join("\n")}\n`;
}

export function parseRecord(title: string, text: string): Life<Witnessed>[] {
  const [family = "", kind = ""] = title.split("/");
  const [head = "", ...sections] = text.trimEnd().split("\n\n");
  const entries = (word: string) =>
    head.split("\n").flatMap((line) => (line.startsWith(`${word} `) ? line.slice(word.length + 1) : []));
  const keyed = (word: string) => new Map(entries(word).map(firstAndRest));
  const [objects, always, externalName] = [keyed("object"), keyed("always"), entries("name")[0]!];

  return sections.map((section) => {
    const [first = "", ...lines] = section.split("\n");
    const [digest, name] = firstAndRest(firstAndRest(first)[1]);
    const life: Life<Witnessed> = { family, kind, externalName, name, digest, needs: [], steps: [] };
    let current: Spec = JSON.parse(entries("base")[0]!);
    for (const line of lines) {
      const [word, rest] = firstAndRest(line.trimStart());
      if (line.startsWith("    ")) {
        life.steps.at(-1)!.writes[word] = `${always.get(word)} ${rest}`.split(" ").filter(Boolean).sort();
      } else if (word === "needs") life.needs = rest.split(" ").map((label) => JSON.parse(objects.get(label)!));
      else {
        const [, outcome, refusedCall, patch] = /^(?:\((\w+) ?(\w+)?\) ?)?(.*)$/.exec(rest)!;
        const step: Witnessed = { name: word, writes: {}, ...(outcome && { outcome: outcome as Outcome }) };
        if (refusedCall) step.refusedCall = refusedCall;
        if (patch) step.spec = patched(current, JSON.parse(patch));
        if (step.spec && wasTaken(step)) current = step.spec;
        life.steps.push(step);
      }
    }
    return life;
  });
}

function firstAndRest(line: string): [string, string] {
  const [first = "", ...rest] = line.split(" ");
  return [first, rest.join(" ")];
}
