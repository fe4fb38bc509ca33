/** What a user gets: the committed files, and not the code that wrote them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { parse } from "yaml";
import { MONITORING_FOLDER } from "../../tools/monitoring/files.ts";

export const shipped = (name: string) => readFileSync(join(MONITORING_FOLDER, name), "utf8");

export const manual = readFileSync(join(projectRoot(), "docs", "monitoring.md"), "utf8");

export const rules: any[] = parse(shipped("rules.yaml")).groups.flatMap((group) => group.rules);

export const dashboard = JSON.parse(shipped("dashboard.json"));

export const panelQueries: { title: string; expr: string; legendFormat?: string }[] = dashboard.panels.flatMap(
  ({ title, targets = [] }) => targets.map((target) => ({ title, ...target })),
);
