/** A real Prometheus on loopback, with the shipped rules and the shipped way of finding pods. */
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  answersOk,
  ensureEnvironment,
  freePort,
  makeTempFolder,
  retryOnPortClash,
  startProcess,
} from "@hawser/toolchain";
import { parse, stringify } from "yaml";
import { MONITORING_FOLDER } from "../../tools/monitoring/files.ts";
import { shipped } from "./shipped.ts";

export interface Sample {
  labels: Record<string, string>;
  value: number;
}

export type Prometheus = Awaited<ReturnType<typeof startPrometheus>>;

export async function startPrometheus(kubeconfig: string) {
  const programIn = (prefix: string) => join(prefix, "bin", "prometheus");
  const prefix = await ensureEnvironment({
    name: "monitoring-servers",
    packages: ["prometheus==2.34.0"],
    size: "100 MB",
    programs: (prefix) => [programIn(prefix)],
  });

  const folder = makeTempFolder("prometheus");
  const config = parse(shipped("prometheus.yaml"));
  config.global = { scrape_interval: "2s", evaluation_interval: "2s" };
  const [scraping] = config.scrape_configs;
  scraping.kubernetes_sd_configs[0].kubeconfig_file = kubeconfig;
  // As a Prometheus that serves several clusters has it.
  scraping.relabel_configs.push({ target_label: "cluster", replacement: "sandbox" });
  writeFileSync(join(folder.path, "prometheus.yml"), stringify(config));
  copyFileSync(join(MONITORING_FOLDER, "rules.yaml"), join(folder.path, "rules.yaml"));

  let address = "";
  const running = await retryOnPortClash(async () => {
    address = `127.0.0.1:${await freePort()}`;
    return startProcess({
      name: "prometheus",
      command: programIn(prefix),
      args: [`--web.listen-address=${address}`],
      cwd: folder.path,
      env: {},
      ready: () => answersOk(`http://${address}/-/ready`),
    });
  });

  async function ask(path: string, parameters: Record<string, string> = {}) {
    const response = await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters).toString()}`);
    const { data, error }: any = await response.json();
    if (error) throw new Error(`${error}, in ${JSON.stringify(parameters)}`);
    return data;
  }

  return {
    ask,
    async query(query: string): Promise<Sample[]> {
      const { result } = await ask("query", { query });
      return result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
    },
    async stop() {
      await running.kill();
      await folder.remove();
    },
  };
}
