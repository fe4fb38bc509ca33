import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { ensureEnvironment } from "@hawser/toolchain";
import { beforeAll, expect, test } from "vitest";

const workflows = ["ci.yml", "release.yml"].map((name) => join(".github", "workflows", name));
let bin: string;

beforeAll(async () => {
  const prefix = await ensureEnvironment({
    name: "workflow-linters",
    packages: ["actionlint==1.7.12", "shellcheck==0.11.0"],
    size: "50 MB",
    programs: (prefix) => ["actionlint", "shellcheck"].map((name) => join(prefix, "bin", name)),
  });
  bin = join(prefix, "bin");
});

function actionlint(files: string[], input = "") {
  const args = [`-shellcheck=${join(bin, "shellcheck")}`, "-pyflakes=", "-oneline", ...files];
  const { status, stdout, stderr } = spawnSync(join(bin, "actionlint"), args, {
    cwd: projectRoot(),
    input,
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
}

const read = (path: string) => readFileSync(join(projectRoot(), path), "utf8");

test("actionlint and shellcheck find nothing in the workflows", () => {
  expect(actionlint(workflows)).toEqual({ status: 0, output: "" });
});

test("they do find a misspelt context and an unquoted variable", () => {
  const broken = read(workflows[1]!).replace("github.actor", "github.actress").replace('"$LOGIN"', "$LOGIN");
  const { status, output } = actionlint(["-"], broken);
  expect(status).toBe(1);
  expect(output).toContain("actress");
  expect(output).toContain("SC2086");
});

test("every npm script that a workflow runs exists", () => {
  const used = workflows.flatMap((path) =>
    [...read(path).matchAll(/npm run (?:--\S+ )*(\S+)/g)].map(([, name]) => name),
  );
  expect(used).toContain("push");
  expect(Object.keys(JSON.parse(read("package.json")).scripts)).toEqual(expect.arrayContaining(used));
});
