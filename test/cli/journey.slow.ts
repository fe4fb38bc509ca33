/** The README's tour of the command, against `hawser sandbox` and with kubectl. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { until } from "@hawser/testkit";
import { makeTempFolder } from "@hawser/toolchain";
import { expect, test } from "vitest";
import { HAWSER, run } from "./operator.ts";

/** The sandbox stays only on a terminal. */
const AS_TERMINAL = "data:text/javascript,Object.assign(process.stdout,{isTTY:true,hasColors:()=>false})";

test(
  "a new user finds an orphan, imports it, plans, edits, plans, applies and deletes",
  { timeout: 400_000 },
  async ({ onTestFinished }) => {
    const args = ["--import", AS_TERMINAL, HAWSER, "sandbox", join(projectRoot(), "examples/1-api-route.yaml")];
    const sandbox = spawn(process.execPath, args, { env: { ...process.env, TERM: "dumb" } });
    const ended = once(sandbox, "close");
    onTestFinished(async () => {
      sandbox.kill("SIGINT");
      await ended;
    });
    let said = "";
    for (const stream of [sandbox.stdout, sandbox.stderr])
      stream.on("data", (chunk: Buffer) => (said += chunk.toString()));
    await until(
      () => `the sandbox: ${said}`,
      () => said.includes("Ctrl-C") || sandbox.exitCode !== null,
      300_000,
    );
    expect(said).toContain("Ctrl-C");

    const env = Object.fromEntries([...said.matchAll(/export (\w+)=(\S+)/g)].map(([, name, value]) => [name, value]));
    expect(env.AWS_ENDPOINT_URL).toMatch(/^http:\/\/127\.0\.0\.1:/);
    const hawser = (line: string, input?: string) => run(process.execPath, [HAWSER, ...line.split(" ")], env, input);
    const home = makeTempFolder("journey");
    onTestFinished(() => home.remove());
    const kubectl = async (line: string, input?: string) => {
      const result = await run(
        /(\S+kubectl) get managed/.exec(said)![1]!,
        line.split(" "),
        { ...env, HOME: home.path },
        input,
      );
      expect(result.code, result.stderr).toBe(0);
    };

    await kubectl(
      'patch route.apigatewayv2.aws.upbound.io shop-orders --type merge -p {"spec":{"deletionPolicy":"Orphan"}}',
    );
    await kubectl("delete route.apigatewayv2.aws.upbound.io shop-orders");
    expect((await hawser("orphans")).stdout).toMatch(/Route \w+ "ANY \/orders\/\{proxy\+\}"[^]*1 orphan in us-east-1/);

    const { stdout: imported } = await hawser("import apigatewayv2 --kind Route --manage");
    expect(await hawser("plan --detailed-exitcode -", imported)).toEqual({
      code: 0,
      stdout: "No changes: 1 unchanged.\n",
      stderr: "",
    });

    const edited = imported.replace("ANY /orders", "GET /orders");
    expect(await hawser("plan --detailed-exitcode -", edited)).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('~ routeKey: "ANY /orders/{proxy+}" -> "GET /orders/{proxy+}"'),
    });

    await kubectl("apply -f -", edited);
    await until(
      "the edit to reach AWS",
      async () => (await hawser("plan --cluster --detailed-exitcode -", edited)).code === 0,
    );
    expect((await hawser("import apigatewayv2 --kind Route")).stdout).toContain("GET /orders");

    await kubectl("delete -f -", edited);
    expect(await hawser("import apigatewayv2 --kind Route")).toMatchObject({ code: 0, stdout: "" });
    expect((await hawser("orphans")).stdout).toBe("No orphans in us-east-1.\n");
  },
);
