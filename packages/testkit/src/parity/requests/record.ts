/** Reads and writes a family's `test/parity/record/<Kind>.txt`. `../README.md` explains the lines. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { testFileOf } from "../../support/families.ts";
import {
  type Item,
  type Life,
  type Outcome,
  patchBetween,
  patched,
  type Spec,
  wasTaken,
  type Witnessed,
  type Writes,
} from "./life.ts";

const folderOf = (family: string) => testFileOf(family, "parity/record");
const fileOf = (kind: string) => join(folderOf(kind.split("/")[0]!), `${kind.split("/")[1]}.txt`);

/** As `family/Kind`. */
export function recordedKinds(family: string): string[] {
  const names = existsSync(folderOf(family)) ? readdirSync(folderOf(family)) : [];
  return names.map((name) => `${family}/${basename(name, ".txt")}`).sort();
}

export const recordOf = (kind: string) => (existsSync(fileOf(kind)) ? readFileSync(fileOf(kind), "utf8") : undefined);

export function saveRecord(kind: string, text: string) {
  mkdirSync(dirname(fileOf(kind)), { recursive: true });
  writeFileSync(fileOf(kind), text);
}

/** Of the provider that made the record. */
export const versionOf = (text: string) => firstAndRest(text.slice(0, text.indexOf("\n")))[1];

/** `lives` are those of one kind. */
export function formatRecord(version: string, lives: Life<Witnessed>[]): string {
  const base = lives.find(({ name }) => name === "example")!.steps[0]!.spec!;
  const sorted = lives.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const objects = [...new Set(sorted.flatMap(({ needs }) => needs.map((item) => JSON.stringify(item))))].sort();
  const labels = new Map<string, string>();
  for (const text of objects) {
    const { kind, name } = JSON.parse(text) as Item;
    const earlier = [...labels.values()].filter((label) => label.startsWith(`${kind}/${name}#`));
    labels.set(text, `${kind}/${name}#${earlier.length + 1}`);
  }
  const usual = usualMembers(sorted.flatMap(({ steps }) => steps.map(({ writes }) => writes)));

  const lines = [
    `terraform-provider-aws ${version}`,
    `name ${lives[0]!.externalName}`,
    `base ${JSON.stringify(base)}`,
    ...objects.map((text) => `object ${labels.get(text)} ${text}`),
    ...Object.entries(usual)
      .map(([operation, members]) => ["usual", operation, ...members].join(" "))
      .sort(),
  ];
  for (const { name, digest, needs, steps } of sorted) {
    lines.push("", `life ${digest} ${name}`);
    if (needs.length > 0) lines.push(`  needs ${needs.map((item) => labels.get(JSON.stringify(item))).join(" ")}`);
    let current = base;
    const last = { ...usual };
    for (const step of steps) {
      const patch = step.spec && JSON.stringify(patchBetween(current, step.spec));
      const outcome = [step.outcome, step.refusedCall].filter(Boolean).join(" ");
      lines.push(`  ${[step.name, outcome && `(${outcome})`, patch].filter(Boolean).join(" ")}`);
      for (const operation of Object.keys(step.writes).sort()) {
        const [old, members] = [last[operation]!, step.writes[operation]!];
        const changes = [
          ...without(members, old).map((each) => `+${each}`),
          ...without(old, members).map((each) => `-${each}`),
        ];
        lines.push(`    ${[operation, ...changes].join(" ")}`);
        last[operation] = members;
      }
      if (step.spec && wasTaken(step)) current = step.spec;
    }
  }
  return `${lines.join("\n")}\n`;
}

const without = (these: string[], those: string[]) => these.filter((each) => !those.includes(each));

/** For each operation, the members that most of its calls have. */
function usualMembers(all: Writes[]): Writes {
  const entries = [...new Set(all.flatMap((writes) => Object.keys(writes)))].map((operation) => {
    const calls = all.flatMap((writes) => (writes[operation] ? [writes[operation]] : []));
    const isUsual = (member: string) => calls.filter((call) => call.includes(member)).length > calls.length / 2;
    return [operation, [...new Set(calls.flat())].filter(isUsual).sort()];
  });
  return Object.fromEntries(entries);
}

export function parseRecord(title: string, text: string): Life<Witnessed>[] {
  const [family = "", kind = ""] = title.split("/");
  const [head = "", ...sections] = text.trimEnd().split("\n\n");
  const entries = (word: string) =>
    head.split("\n").flatMap((line) => (line.startsWith(`${word} `) ? line.slice(word.length + 1) : []));
  const keyed = (word: string) => new Map(entries(word).map(firstAndRest));
  const [objects, externalName] = [keyed("object"), entries("name")[0]!];
  const usual = [...keyed("usual")].map(([operation, text]) => [operation, text.split(" ").filter(Boolean)]);

  return sections.map((section) => {
    const [first = "", ...lines] = section.split("\n");
    const [digest, name] = firstAndRest(firstAndRest(first)[1]);
    const life: Life<Witnessed> = { family, kind, externalName, name, digest, needs: [], steps: [] };
    let current: Spec = JSON.parse(entries("base")[0]!);
    const last: Writes = Object.fromEntries(usual);
    for (const line of lines) {
      const [word, rest] = firstAndRest(line.trimStart());
      if (line.startsWith("    ")) {
        const marked = (sign: string) =>
          rest.split(" ").flatMap((each) => (each.startsWith(sign) ? each.slice(1) : []));
        last[word] = [...without(last[word]!, marked("-")), ...marked("+")].sort();
        life.steps.at(-1)!.writes[word] = last[word];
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
