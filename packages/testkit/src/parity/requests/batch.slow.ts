/** Runs the real Terraform provider, against moto alone. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { ensureServers } from "@hawser/sandbox";
import { startMoto } from "@hawser/stand-in";
import { expect, onTestFinished, test } from "vitest";
import { installTerraform } from "../../../../../codegen/src/extract/terraform.ts";
import { startAccountRouter } from "./account-router.ts";
import { applyBatch, type Job } from "./batch.ts";

/** Notes each write with the account of its key, and passes every request on. */
async function startLog(upstream: string) {
  const writes: string[] = [];
  const server = createServer((incoming, outgoing) => {
    void text(incoming).then(async (body) => {
      const { authorization = "", "content-type": type = "" } = incoming.headers;
      const input = new URLSearchParams(body);
      if (/^(Create|Delete)/.test(input.get("Action") ?? ""))
        writes.push(`${input.get("Action")} ${input.get("GroupName")} ${/AKID(\d+)/.exec(authorization)?.[1]}`);
      const answer = await fetch(upstream, { method: "POST", headers: { authorization, "content-type": type }, body });
      outgoing.writeHead(answer.status).end(await answer.text());
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { writes, endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("one run creates and destroys each job's resource in that job's account", { timeout: 600_000 }, async () => {
  const [prefix, moto] = await Promise.all([installTerraform(), startMoto((await ensureServers()).motoServer)]);
  onTestFinished(() => moto.stop());
  const { writes, endpoint } = await startLog(moto.endpoint);
  const router = await startAccountRouter(endpoint);
  onTestFinished(() => router.stop());
  const jobOf = (label: string, account: string | undefined, name = label): Job => ({
    ...{ type: "aws_iam_group", label, account },
    ...{ arguments: { name }, state: undefined, destroys: false },
  });
  const jobs = [jobOf("one", "300000000001"), jobOf("two", "300000000002"), jobOf("shared", undefined)];
  const invalid = jobOf("invalid", "300000000003", "not a name");

  await applyBatch(prefix, router.endpoint, [...jobs, invalid]);
  expect(invalid.error?.planning).toBe(true);
  for (const job of jobs) job.destroys = true;
  await applyBatch(prefix, router.endpoint, jobs);

  expect(jobs.map(({ error }) => error)).toEqual([undefined, undefined, undefined]);
  const groups = ["one 300000000001", "shared 200000000000", "two 300000000002"];
  expect(writes.sort()).toEqual(["Create", "Delete"].flatMap((verb) => groups.map((each) => `${verb}Group ${each}`)));
});
