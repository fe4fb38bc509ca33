import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../paths.ts";
import { surfaceOfCrds } from "./describe.ts";
import { judge, readReleased, record, recordedProviders } from "./released.ts";
import { parseSurface, printSurface } from "./text.ts";

/** The surface of one small CRD, after `change` has been made to its spec's schema or to the CRD's own spec. */
function widget(change: (spec, crd) => unknown = () => undefined) {
  const spec = {
    type: "object",
    properties: {
      size: { type: "number" },
      mode: { type: "string", enum: ["a b", "c"], default: "c" },
      zones: { type: "array", items: { type: "string", enum: ["x", "y"] } },
      labels: { type: "object", additionalProperties: { type: "string" } },
      owner: { type: "object", required: ["name"], properties: { name: { type: "string" }, team: { type: "string" } } },
    },
  };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const versions = ["v1", "v2"].map((name) => ({ name, served: true, schema }));
  const crd = { group: "aws.upbound.io", scope: "Cluster", names: { kind: "Widget", plural: "widgets" }, versions };
  change(spec, crd);
  return surfaceOfCrds([{ spec: crd }]);
}

const rule = (text: string) => (spec) => (spec["x-kubernetes-validations"] = [{ rule: text, message: "no" }]);
const withColour = (spec) => (spec.properties.colour = { type: "string" });
const withoutSize = (spec) => delete spec.properties.size;

describe("breaks users", () => {
  test.each<[string, (spec, crd) => unknown]>([
    ["spec.size is gone", withoutSize],
    ["spec.owner is gone", (spec) => delete spec.properties.owner],
    ["spec.owner.team is gone", (spec) => delete spec.properties.owner.properties.team],
    ["the version v1 is gone", (_spec, crd) => (crd.versions[0].served = false)],
    ["the kind is gone", (_spec, crd) => (crd.names.kind = "Gadget")],
    ["the resource was widgets and is now widgetz", (_spec, crd) => (crd.names.plural = "widgetz")],
    ["the resource now has scope=Namespaced, not scope=Cluster", (_spec, crd) => (crd.scope = "Namespaced")],
    ["spec.size was number and is now integer", (spec) => (spec.properties.size.type = "integer")],
    ["spec.owner was object and is now string", (spec) => (spec.properties.owner = { type: "string" })],
    [
      "spec.labels was map<string> and is now map<number>",
      (spec) => (spec.properties.labels.additionalProperties.type = "number"),
    ],
    [
      "spec.zones was list<string> and is now set<string>",
      (spec) => (spec.properties.zones["x-kubernetes-list-type"] = "set"),
    ],
    ["spec.size is now required", (spec) => (spec.required = ["size"])],
    ["spec.colour is new and required", (spec) => [withColour(spec), (spec.required = ["colour"])]],
    ["spec.mode no longer takes a b", (spec) => (spec.properties.mode.enum = ["c", "d"])],
    ["spec.zones no longer takes y", (spec) => spec.properties.zones.items.enum.pop()],
    ['spec.owner.team now has enum=["a"]', (spec) => (spec.properties.owner.properties.team.enum = ["a"])],
    ['spec.mode no longer has default="c"', (spec) => delete spec.properties.mode.default],
    ["spec.size now has maximum=9", (spec) => (spec.properties.size.maximum = 9)],
    ['spec now has rule="has(self.size)"', rule("has(self.size)")],
    ['spec now has rule="!has(self.size) || self.size > 1"', rule("!has(self.size) || self.size > 1")],
  ])("%s", (line, change) => {
    expect(judge("config", widget(), widget(change)).breaks).toEqual([`config/Widget: ${line}`]);
  });
});

describe("is only an addition", () => {
  test.each<[string, (spec, crd) => unknown]>([
    ["a field", withColour],
    ["a block with a required field", (spec) => (spec.properties.payer = spec.properties.owner)],
    ["a version", (_spec, crd) => crd.versions.push({ ...crd.versions[0], name: "v3" })],
    ["a value of an enum", (spec) => spec.properties.mode.enum.push("d")],
    ["a requirement that is dropped", (spec) => delete spec.properties.owner.required],
    ["a rule about a new field", (spec) => [withColour(spec), rule("!has(self.colour) || has(self.size)")(spec)]],
  ])("%s", (_what, change) => {
    const { additions, breaks } = judge("config", widget(), widget(change));
    expect(breaks).toEqual([]);
    expect(additions).not.toEqual([]);
  });
});

describe("the file", () => {
  test.each(recordedProviders(ROOT))("of %s is as `npm run surface` would write it", (provider) => {
    const text = readFileSync(join(ROOT, "schemas", provider, "surface.txt"), "utf8");
    expect(printSurface(readReleased(ROOT, provider))).toBe(text);
  });

  test("keeps text with spaces, and a reference that is unlike the others", () => {
    const surface = widget(rule('self.mode != "a @ b"'));
    Object.assign(surface.Widget!.v1!, {
      "spec.forProvider.aRef": ["object"],
      "spec.forProvider.aRef.name": ["string", "required"],
      "spec.forProvider.bRef": ["object"],
      "spec.forProvider.bRef.name": ["string"],
    });
    expect(parseSurface(printSurface(surface), "file")).toEqual(surface);
  });

  test("is refused with a merge conflict in it", () => {
    expect(() => parseSurface("[Widget] v1\n=======\n", "file")).toThrow("file:2: cannot read this line");
  });
});

describe("recording", () => {
  function checkout() {
    const root = mkdtempSync(join(tmpdir(), "hawser-surface-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const file = join(root, "schemas/config/surface.txt");
    mkdirSync(join(root, "schemas/config"), { recursive: true });
    writeFileSync(file, printSurface(widget()));
    const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Release"]]) {
      execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], { cwd: root, stdio: "pipe" });
    }
    return { root, file };
  }

  test("writes an addition", () => {
    const { additions, files } = record(checkout().root, { config: widget(withColour) });
    expect(additions).toEqual(["config/Widget: spec.colour is new"]);
    expect(files.get("schemas/config/surface.txt")).toContain("\nspec.colour string\n");
  });

  test.each<[string, (file: string) => void]>([
    ["left as it is", () => undefined],
    ["deleted", (file) => rmSync(file)],
    ["trimmed", (file) => writeFileSync(file, printSurface(widget(withoutSize)))],
  ])("writes nothing over a break, with the file %s", (_how, tamper) => {
    const { root, file } = checkout();
    tamper(file);
    const { breaks, files } = record(root, { config: widget((spec) => [withColour(spec), withoutSize(spec)]) });
    expect([breaks, files.size]).toEqual([["config/Widget: spec.size is gone"], 0]);
  });

  test("writes nothing when a whole provider is gone", () => {
    const { breaks, files } = record(checkout().root, { other: widget() });
    expect([breaks, files.size]).toEqual([["config/Widget: the kind is gone"], 0]);
  });
});
