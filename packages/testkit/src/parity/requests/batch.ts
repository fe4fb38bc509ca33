/** Takes many resources through one step each, in one run of OpenTofu. They share no state between runs. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeTempFolder, startProcess } from "@hawser/toolchain";
import { installedProvider } from "../../../../../codegen/src/extract/terraform.ts";
import { SECRET_ACCESS_KEY } from "../../support/tenant.ts";
import { TERRAFORM_ACCOUNT } from "../case.ts";
import { prepareFolder } from "../tofu.ts";
import { userAgentOf } from "./account-router.ts";

/** Ends a run in which a waiter is stuck, keeping what was done. It measures nothing. */
const LIMIT_MS = 10 * 60_000;

/** With these the provider's waiters do not sleep, as when its own tests replay. Its requests stay the same. */
const NO_SLEEP = { VCR_MODE: "REPLAY_ONLY", VCR_PATH: "unused" };

export interface Job {
  type: string;
  label: string;
  /** Where that is not the shared one. The endpoint must then be an account router's. */
  account: string | undefined;
  /** For a resource that is to be destroyed, those that it last had. */
  arguments: object;
  destroys: boolean;
  /** Its entry in Terraform's state, which the run brings up to date. */
  state: object | undefined;
  error?: { planning: boolean; message: string };
}

export async function applyBatch(prefix: string, endpoint: string, jobs: Job[]) {
  const folder = makeTempFolder("parity");
  try {
    const env = {
      ...prepareFolder(prefix, endpoint, folder.path),
      ...NO_SLEEP,
      AWS_ACCESS_KEY_ID: `AKID${TERRAFORM_ACCOUNT}`,
      AWS_SECRET_ACCESS_KEY: SECRET_ACCESS_KEY,
      // Most of a run's time goes on collecting garbage.
      GOGC: "400",
    };
    // An error in the plan stops everything, so the jobs at fault are dropped and the rest tried again.
    let left = jobs;
    while (left.length > 0 && !(await attempt(prefix, folder.path, env, left))) {
      for (const { label } of left) rmSync(join(folder.path, `${label}.tf.json`), { force: true });
      left = left.filter(({ error }) => !error);
    }
  } finally {
    await folder.remove();
  }
}

/** A job with an account of its own is a module, since only a module can add to the User-Agent. */
function writeConfiguration(prefix: string, cwd: string, jobs: Job[]) {
  const write = (file: string, content: object) => {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), JSON.stringify(content));
  };
  const required_providers = { aws: { source: installedProvider(prefix).source } };
  for (const { type, label, account, destroys, arguments: given } of jobs) {
    // A resource that has left its module is destroyed without the module's User-Agent.
    const block = destroys ? { ...given, count: 0, lifecycle: undefined } : given;
    const resource = destroys && !account ? undefined : { [type]: { [label]: block } };
    write(`${label}.tf.json`, account ? { module: { [label]: { source: `./${label}` } } } : { resource });
    if (!account) continue;
    const provider_meta = { aws: { user_agent: [userAgentOf(account)] } };
    write(`${label}/main.tf.json`, { terraform: { required_providers, provider_meta }, resource });
  }
  // What `tofu init` would note of local modules.
  const modules = jobs.flatMap(({ label, account }) =>
    account ? { Key: label, Source: `./${label}`, Dir: label } : [],
  );
  write(".terraform/modules/modules.json", { Modules: [{ Key: "", Source: "", Dir: "." }, ...modules] });
}

/** Resolves to whether it got past the plan. */
async function attempt(prefix: string, cwd: string, env: NodeJS.ProcessEnv, jobs: Job[]) {
  const stateFile = join(cwd, "terraform.tfstate");
  const before = jobs.flatMap(({ state }) => state ?? []);
  writeFileSync(stateFile, JSON.stringify({ version: 4, serial: 1, lineage: "parity", resources: before }));
  writeConfiguration(prefix, cwd, jobs);

  let output = "";
  const tofu = await startProcess({
    name: "tofu",
    command: join(prefix, "bin", "tofu"),
    args: ["apply", "-auto-approve", "-refresh=false", "-input=false", "-json", "-backup=-", "-parallelism=64"],
    cwd,
    env,
    onOutput: (text) => (output += text),
  });
  const limit = setTimeout(() => void tofu.stop(30_000), LIMIT_MS);
  const { code } = await tofu.exited;
  clearTimeout(limit);

  const events = output.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
  const planning = code !== 0 && !events.some(({ type }) => type === "apply_start");
  for (const { diagnostic } of events.filter((event) => event.diagnostic?.severity === "error")) {
    const { address, range, summary, detail } = diagnostic;
    const job = jobs.find(
      ({ type, label }) =>
        address?.replace("[0]", "").endsWith(`${type}.${label}`) || range?.filename.split(/[./]/)[0] === label,
    );
    if (job) job.error ??= { planning, message: `${summary} ${detail}`.trim() };
  }
  if (output.includes("Plugin did not respond")) throw new Error(`the provider crashed:\n${output.slice(-4000)}`);
  if (planning && !jobs.some(({ error }) => error)) throw new Error(`tofu failed:\n${output.slice(-4000)}`);
  if (planning) return false;

  const { resources = [] } = existsSync(stateFile) ? JSON.parse(readFileSync(stateFile, "utf8")) : {};
  const addresses = (type: string) =>
    events.flatMap((event) => (event.type === type ? (event.hook ?? event.change).resource.resource_name : []));
  const [planned, completed] = [addresses("planned_change"), addresses("apply_complete")];
  for (const job of jobs) {
    job.state = resources.find(({ name }: { name: string }) => name === job.label);
    if (planned.includes(job.label) && !completed.includes(job.label))
      job.error ??= { planning, message: "it did not finish" };
  }
  return true;
}
