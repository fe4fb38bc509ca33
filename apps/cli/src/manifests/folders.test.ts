import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { makeTempFolder } from "@hawser/toolchain";
import { afterAll, expect, test } from "vitest";
import { MAX_BYTES } from "./limits.ts";
import { readManifests } from "./read.ts";

const temp = makeTempFolder("folders");
afterAll(() => temp.remove());

const ours = `apiVersion: rds.aws.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  name: subnets
spec:
  forProvider:
    region: us-east-1
`;
const theirs = "apiVersion: example.org/v1\nkind: Store\nmetadata:\n  name: store\n";

/** Reads a folder of the files, or those of them that are named. */
function read(files: Record<string, string | Buffer>, named = ["."]) {
  const folder = mkdtempSync(join(temp.path, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { manifests, problems, warnings, skipped } = readManifests(named.map((name) => join(folder, name)));
  const fileOf = ({ file }: { file: string }) => relative(folder, file);
  return {
    read: manifests.map(fileOf),
    problems: problems.map(fileOf),
    warnings: warnings.map(fileOf),
    skipped: Object.fromEntries(skipped.map((each) => [fileOf(each), each.reason])),
  };
}
const nothing = { read: [], problems: [], warnings: [], skipped: {} };

const strangers: [string, string | Buffer][] = [
  ["package.json", '{"name": "infra", "kind": "module"}'],
  ["tsconfig.json", '{\n  // strict\n  "compilerOptions": {},\n}'],
  ["Chart.yaml", "apiVersion: v2\nname: db\nversion: 1.0.0\n"],
  ["values.yaml", `size: 1\nsize: 2\nextraObjects:\n  - ${ours.replaceAll("\n", "\n    ")}`],
  ["ci.yml", "on: push\njobs:\n  test:\n    runs-on: ${{ matrix.os }}\n"],
  ["openapi.yaml", "openapi: 3.0.1\ncomponents:\n  schemas:\n    Pet: {properties: {kind: {}, metadata: {}}}\n"],
  ["stack.yaml", "Metadata: {}\nResources:\n  Queue: {Properties: {Kind: !Ref Kind}}\n"],
  ["patch.json", '[{"op": "replace", "path": "/apiVersion", "value": "rds.aws.upbound.io/v1beta2"}]'],
  ["kind.yaml", "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnodes: []\n"],
  ["observed.yaml", "apiVersion: rds.aws.upbound.io/v1beta1\nkind: Instance\nmetadata: {}\nstatus: {}\n"],
  ["commented.yaml", ours.replace(/^/gm, "# ")],
  ["latin1.yaml", Buffer.from("greeting: café\n", "latin1")],
  ["package-lock.json", `{"packages": "${"x".repeat(MAX_BYTES)}"}`],
  ["empty.yaml", ""],
];

test.each(strangers)("%s is skipped in a folder, and reported when it is named", (name, content) => {
  const files = { "db.yaml": ours, [name]: content };
  expect(read(files)).toEqual({ ...nothing, read: ["db.yaml"], skipped: { [name]: "no manifest" } });
  const { problems, warnings, skipped } = read(files, [".", name]);
  expect([...problems, ...warnings]).toContain(name);
  expect(skipped).toEqual({});
});

test.each([
  ["a misspelt apiVersion", ours.replace("apiVersion", "apiVerison")],
  ["no apiVersion", ours.replace(/.*\n/, "")],
  ["no kind and no metadata", ours.replace(/kind[^]*subnets\n/, "")],
  ["only an apiVersion", "apiVersion: rds.aws.upbound.io/v1beta1\n"],
  ["only a spec", ours.slice(ours.indexOf("spec"))],
  ["capitals", ours.replace(/^\w/gm, (letter) => letter.toUpperCase())],
  ["no name", ours.replace("name:", "nmae:")],
  ["a Composition that has no name", "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {}\n"],
  ["no spaces after its colons", "apiVersion:rds.aws.upbound.io/v1beta1\nkind:SubnetGroup\n"],
  ["a slipped line", ours.replace("kind", "  kind")],
  ["a title", `The subnets\n${ours}`],
  ["a value left to fill in", ours.replace("us-east-1", "{{ .region }}")],
  ["a trailing brace", `{"apiVersion": "rds.aws.upbound.io/v1beta1"}}`],
  ["a legacy code page", Buffer.from(`# café\n${ours}`, "latin1")],
  ["too many bytes", ours + "#".repeat(MAX_BYTES)],
  ["a stray document", `${ours}---\nregion: us-east-1\n`],
  [
    "a slipped line in an inline template",
    `${theirs}spec:\n  template: |\n    apiVersion: rds.aws.upbound.io/v1beta1\n{{ if .big }}\n    kind: Instance\n`,
  ],
])("a manifest of ours with %s is reported, not skipped", (_fault, content) => {
  expect(read({ "db.yaml": content })).toMatchObject({ problems: ["db.yaml"], skipped: {} });
});

test("another API's manifest that kubectl could not read is reported too", () => {
  expect(read({ "a.yaml": `${theirs}spec: [` })).toEqual({ ...nothing, problems: ["a.yaml"] });
});

test("another API's object with no name is left out with a warning, unless its file is named", () => {
  const files = { "observed.yaml": theirs.replace("name: store", "labels: {}") };
  expect(read(files)).toEqual({ ...nothing, warnings: ["observed.yaml"] });
  expect(read(files, ["observed.yaml"])).toEqual({ ...nothing, problems: ["observed.yaml"] });
});

test("templates are skipped, and a chart's plain manifests are read", () => {
  const files = {
    "chart/Chart.yaml": "apiVersion: v2\nname: db\n",
    "chart/templates/deep/db.yaml": ours.replace("us-east-1", '"{{ .Values.region }}"'),
    "chart/templates/plain.yaml": ours,
    "function/db.yaml": `{{- range .zones }}\n---\n${ours}{{- end }}\n`,
    "function/store.yaml": `${theirs}spec: {{ .spec }}\n`,
    "skeleton/db.yaml": ours.replace("subnets", "${{ values.name }}"),
    "skeleton/store.yaml": `${theirs}spec: [ \${{ values.zone }} ]\n`,
    "secret.yaml": `${theirs}spec:\n  url: "postgres://{{ .host }}"\n`,
  };
  expect(read(files)).toEqual({
    ...nothing,
    read: ["chart/templates/plain.yaml", "secret.yaml"],
    skipped: {
      "chart/Chart.yaml": "no manifest",
      "chart/templates/deep/db.yaml": "a Helm template",
      "function/db.yaml": "a template",
      "function/store.yaml": "a template",
      "skeleton/db.yaml": "a template",
      "skeleton/store.yaml": "a template",
    },
  });
});

test("Kustomize's patches are skipped, unless one is a resource too", () => {
  const files = {
    "base/kustomization.yaml": "resources: [db.yaml]\n",
    "base/db.yaml": ours,
    "prod/kustomization.yml": `resources: [../base]
patches: [{path: patches/big.yaml}, {patch: "[]"}]
patchesStrategicMerge: [old.yaml, ../base/db.yaml]
configMapGenerator: [{name: app, files: [config=app.yaml]}]`,
    "prod/patches/big.yaml": ours,
    "prod/old.yaml": ours,
    "prod/app.yaml": theirs,
  };
  expect(read(files)).toEqual({
    ...nothing,
    read: ["base/db.yaml"],
    skipped: {
      "base/kustomization.yaml": "a Kustomize file",
      "prod/kustomization.yml": "a Kustomize file",
      "prod/app.yaml": "a Kustomize file",
      "prod/old.yaml": "a Kustomize patch",
      "prod/patches/big.yaml": "a Kustomize patch",
    },
  });
  expect(read(files, ["prod", "prod/old.yaml"]).read).toEqual(["prod/old.yaml"]);
});

test("what a test asserts is skipped, and what it applies is read", () => {
  const checks = "{assert: {file: db.yaml}}, {assert: {file: ../ready.yaml}}, {error: {file: gone-*.yaml}}";
  const steps = `[{try: [{apply: {file: db.yaml}}, ${checks}]}]`;
  const files = {
    "chainsaw/chainsaw-test.yaml": `${theirs}spec: {steps: ${steps}}`,
    "chainsaw/db.yaml": ours,
    "chainsaw/gone-1.yaml": ours,
    "ready.yaml": ours,
    "kuttl/00-assert.yaml": ours,
    "kuttl/00-install.yaml": ours,
  };
  expect(read(files)).toEqual({
    ...nothing,
    read: ["chainsaw/chainsaw-test.yaml", "chainsaw/db.yaml", "kuttl/00-install.yaml"],
    skipped: {
      "chainsaw/gone-1.yaml": "part of a Chainsaw test",
      "ready.yaml": "part of a Chainsaw test",
      "kuttl/00-assert.yaml": "part of a kuttl test",
    },
  });
});

const composed = (role?: string, generateName = "ledger-") =>
  ours.replace(
    "name: subnets",
    `generateName: ${generateName}${role ? `\n  annotations: {crossplane.io/composition-resource-name: "${role}"}` : ""}`,
  );

function namesOf(...documents: string[]) {
  const file = join(temp.path, "rendered.yaml");
  writeFileSync(file, documents.join("---\n"));
  return readManifests([file]).manifests.map(({ object }) => object.metadata.name);
}

test("generated names are valid and distinct, and do not depend on what else is rendered", () => {
  const roles = ["a_b", "a.b", "A B", "!", "x".repeat(300), `${"x".repeat(300)}y`, undefined, undefined, "a_b"];
  const names = namesOf(...roles.map((role) => composed(role)), composed("b", "ledger-a-"));
  expect(new Set(names).size).toBe(roles.length + 1);
  for (const name of names) expect(name).toMatch(/^(?=.{1,63}$)ledger(-[a-z0-9]+)+$/);
  expect(namesOf(composed("a.b"))).toEqual([names[1]]);
});
