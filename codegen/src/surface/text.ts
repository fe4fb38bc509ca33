/**
 * The surface as it is committed: a line for each field, whichever versions and sections have it. What all kinds
 * repeat stands once, under `[*]`.
 */
import { isDeepStrictEqual } from "node:util";
import { mapValues, pickBy } from "@hawser/runtime";
import { GenerationError } from "../errors.ts";
import { type Section, SECTIONS, splitPath, type Surface, type View } from "./surface.ts";

const HEADER =
  "# The released API. `npm run surface` writes this file, and docs/contributing/schema-updates.md explains it.";
const SHARED = "*";
/** Objects that are alike wherever a field's name has one of these endings. */
const SHAPE = /(SecretRef|Ref|Selector)s?$/;
const WORD = /(?:"(?:\\.|[^"\\])*"|\S)+/g;

const groupOf = (version: string): string => (version.startsWith("m/") ? "m/*" : "*");

function renamed(view: View, from: string, to: string): View {
  const paths = Object.keys(view).filter((path) => path.startsWith(from));
  return Object.fromEntries(paths.map((path) => [to + path.slice(from.length), view[path] ?? []]));
}

export function printSurface(surface: Surface): string {
  const shared = envelopesOf(surface);
  const kinds = Object.keys(surface)
    .sort()
    .map((kind) => {
      const views = mapValues(surface[kind] ?? {}, (view, version) => fold(view, shared[groupOf(version)] ?? {}));
      return printKind(kind, views);
    });
  return `${[HEADER, printKind(SHARED, shared), ...kinds].join("\n\n")}\n`;
}

/** For each API group, the fields outside the sections that all of its kinds and versions have alike. */
function envelopesOf(surface: Surface): Record<string, View> {
  const envelopes: Record<string, View> = {};
  for (const [version, view] of Object.values(surface).flatMap((views) => Object.entries(views))) {
    const soFar = envelopes[groupOf(version)] ?? view;
    envelopes[groupOf(version)] = pickBy(
      soFar,
      (traits, path) => !path.startsWith("$") && !splitPath(path).section && isDeepStrictEqual(traits, view[path]),
    );
  }
  return envelopes;
}

/** Leaves out what `shared` says, and adds to it the first object of each shape. */
function fold(view: View, shared: View): View {
  const folded = pickBy(view, (_traits, path) => !(path in shared));
  for (const [path, traits] of Object.entries(folded)) {
    const shape = splitPath(path).section && path in folded && SHAPE.exec(path)?.[1];
    const members = shape ? renamed(view, `${path}.`, `=${shape}.`) : {};
    if (!shape || Object.keys(members).length === 0) continue;
    const known = renamed(shared, `=${shape}.`, `=${shape}.`);
    if (Object.keys(known).length > 0 && !isDeepStrictEqual(known, members)) continue;
    Object.assign(shared, members);
    for (const member of Object.keys(members)) Reflect.deleteProperty(folded, member.replace(`=${shape}`, path));
    folded[path] = [...traits, `=${shape}`];
  }
  return folded;
}

function printKind(kind: string, views: Record<string, View>): string {
  const versions = Object.keys(views);
  const versionsOf = new Map<string, string[]>();
  for (const [version, view] of Object.entries(views)) {
    for (const [path, traits] of Object.entries(view)) append(versionsOf, [path, ...traits].join(" "), version);
  }
  const sectionsOf = new Map<string, string[]>();
  for (const [line, having] of versionsOf) {
    const { section, field } = splitPath(line);
    const text = having.length < versions.length ? `${field} @ ${having.join(" ")}` : field;
    // The prefix keeps the sections' fields together, after the others.
    append(sectionsOf, section ? `~${text}` : text, section ?? "");
  }
  const lines = [...sectionsOf.keys()].sort().map((text) => {
    const sections = Object.keys(SECTIONS).filter((section) => sectionsOf.get(text)?.includes(section));
    return sections.length > 0 ? `${sections.join(",")}:${text.slice(1)}` : text;
  });
  return [[`[${kind}]`, ...versions].join(" "), ...lines].join("\n");
}

function append(lists: Map<string, string[]>, key: string, item: string): void {
  lists.set(key, [...(lists.get(key) ?? []), item]);
}

export function parseSurface(text: string, file: string): Surface {
  const folded: Surface = {};
  let views: Record<string, View> = {};
  for (const [index, line] of text.split("\n").entries()) {
    const [head, ...words] = line.match(WORD) ?? [];
    if (head === undefined || head.startsWith("#")) continue;
    const kind = /^\[(.+)\]$/.exec(head)?.[1];
    if (kind) {
      views = folded[kind] = Object.fromEntries(words.map((version) => [version, {}]));
      continue;
    }
    const at = words.indexOf("@");
    const [traits, versions] = at < 0 ? [words, Object.keys(views)] : [words.slice(0, at), words.slice(at + 1)];
    if (traits.length === 0 || versions.length === 0 || versions.some((version) => !views[version])) {
      throw new GenerationError([`${file}:${index + 1}: cannot read this line; restore the file from git`]);
    }
    const [, sections, field = ""] = /^((?:(?:for|init|at),?)+):(.+)$/.exec(head) ?? [];
    const paths = sections?.split(",").map((section) => SECTIONS[section as Section] + field) ?? [head];
    for (const version of versions) for (const path of paths) (views[version] ??= {})[path] = traits;
  }
  const { [SHARED]: shared = {}, ...kinds } = folded;
  return mapValues(kinds, (each) => mapValues(each, (view, version) => unfold(view, shared[groupOf(version)] ?? {})));
}

function unfold(folded: View, shared: View): View {
  const view = pickBy(shared, (_traits, path) => !path.startsWith("="));
  for (const [path, traits] of Object.entries(folded)) {
    const shape = traits.find((trait) => trait.startsWith("="));
    view[path] = traits.filter((trait) => trait !== shape);
    if (shape) Object.assign(view, renamed(shared, `${shape}.`, `${path}.`));
  }
  return view;
}
