import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { projectRoot, sourceFamilies } from "@hawser/catalog";
import { expect, test } from "vitest";
import { programKeyOf, Programs } from "./programs.ts";
import { configurations } from "./targets.ts";

function affectedBy(file: string, target: string): string[] {
  const args = ["show", "projects", "--affected", `--files=${file}`, `--with-target=${target}`, "--json"];
  const nx = join(projectRoot(), "node_modules/.bin/nx");
  const { status, stdout, stderr } = spawnSync(nx, args, { cwd: projectRoot(), encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout).sort();
}

test.for(["packages/families/mq/src/kinds/user/config.ts", "schemas/mq/sdk.json"])(
  "an edit to %s affects that family's provider and the command, and no other build",
  (file) => {
    expect(affectedBy(file, "build")).toEqual(["@hawser/cli", "@hawser/mq", "@hawser/provider-mq"]);
  },
);

test("no task of a family names another, but for the slow tests, which may start any provider", () => {
  const projects = Object.values(configurations());
  for (const family of sourceFamilies()) {
    const own = projects.filter(({ tags }) => tags!.includes(`family:${family}`));
    expect(own.map(({ targets }) => Object.keys(targets!))).toEqual([
      ["generate", "build", "lint", "typecheck", "test", "test-slow"],
      ["build", "lint", "typecheck", "test", "test-slow"],
    ]);
    const words = JSON.stringify(own.map(({ targets }) => ({ ...targets, "test-slow": undefined }))).split(/\W/);
    expect(sourceFamilies().filter((name) => words.includes(name))).toEqual([family]);
  }
});

test("a family's program holds no other family's SDK, and the command's holds none", () => {
  const programs = new Programs("tsconfig.source.json");
  const clientsIn = (file: string) => {
    const program = programs.create(programs.filesOf(programKeyOf(join(projectRoot(), file))));
    const clients = program
      .getSourceFiles()
      .flatMap(({ fileName }) => /@aws-sdk\/client-(\w+)/.exec(fileName)?.[1] ?? []);
    return [...new Set(clients)].filter((name) => name !== "sts");
  };
  expect(clientsIn("packages/families/mq/src/family.ts")).toEqual(["mq"]);
  expect(clientsIn("apps/cli/src/main.ts")).toEqual([]);
});
