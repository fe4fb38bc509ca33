import { defineKind } from "@hawser/binding";
import type { RegistryScanningConfigurationTypes as Types } from "../../../generated/registry-scanning-configuration.types.ts";
import family from "../../family.ts";
import { settingOfRegistry } from "../../registry.ts";

export const isScanningSet = ({ scanningConfiguration: { scanType, rules = [] } = {} }: Types["resource"]): boolean =>
  scanType === "ENHANCED" || rules.length > 0;

function unscanned({ scanType, rule = [] }: Types["parameters"]): string[] {
  const filters = rule.flatMap(({ repositoryFilter = [] }) => repositoryFilter);
  if (scanType !== "ENHANCED" || filters.length === 0 || filters.some(({ filter }) => filter === "*")) return [];
  return ["with ENHANCED scanning, a repository that matches no filter is not scanned, whatever its own scanOnPush"];
}

export default defineKind<Types>(family, "RegistryScanningConfiguration", {
  externalName: settingOfRegistry,
  create: "PutRegistryScanningConfiguration",
  read: "GetRegistryScanningConfiguration",
  item: ".",
  update: "PutRegistryScanningConfiguration",
  delete: "PutRegistryScanningConfiguration",
  deleteWith: { scanType: "BASIC", rules: [] },
  fields: {
    scanType: { read: "scanningConfiguration.scanType", sendWith: ["rule"], neededForReady: true },
    // Amazon Inspector sets rules too.
    rule: { sdk: "rules", read: "scanningConfiguration.rules", default: [], sendWith: ["scanType"], lateInit: false },
    "rule.repositoryFilter": { sdk: "repositoryFilters" },
  },
  hooks: {
    isSet: isScanningSet,
    cautions: unscanned,
    deleteEffects: () => ({ remarks: ["every repository in the region goes back to BASIC scanning, with no rules"] }),
  },
});
