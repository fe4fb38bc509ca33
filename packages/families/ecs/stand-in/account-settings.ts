// moto has no defaults, and no effective settings. Every caller counts as the account's root user.
import type {
  ListAccountSettingsRequest,
  ListAccountSettingsResponse,
  Setting,
  SettingName,
} from "@aws-sdk/client-ecs";
import { page, partitionOf } from "@hawser/stand-in";
import { type EcsState, invalidParameter, pageSizes } from "./state.ts";

/** The values that each setting takes, starting with the one that a new account has. */
const choices: Record<SettingName, [string, ...string[]]> = {
  awsvpcTrunking: ["disabled", "enabled"],
  containerInsights: ["disabled", "enabled", "enhanced"],
  containerInstanceLongArnFormat: ["enabled", "disabled"],
  defaultLogDriverMode: ["non-blocking", "blocking"],
  fargateEventWindows: ["disabled", "enabled"],
  fargateFIPSMode: ["disabled", "enabled"],
  fargateTaskRetirementWaitPeriod: ["7", "0", "14"],
  guardDutyActivate: ["off"],
  serviceLongArnFormat: ["enabled", "disabled"],
  tagResourceAuthorization: ["on", "off", "enabled", "disabled"],
  taskLongArnFormat: ["enabled", "disabled"],
};

export function effectiveValue(ecs: EcsState, name: SettingName): string {
  return ecs.settingDefaults.get(name) ?? choices[name][0];
}

function view(ecs: EcsState, name: SettingName): Setting {
  const { account, region } = ecs.scope;
  return {
    name,
    value: effectiveValue(ecs, name),
    principalArn: `arn:${partitionOf(region)}:iam::${account.id}:root`,
    type: name === "guardDutyActivate" ? "aws_managed" : "user",
  };
}

export function putAccountSettingDefault(
  ecs: EcsState,
  { name, value }: { name: SettingName; value: string },
): { setting: Setting } {
  if (view(ecs, name).type === "aws_managed") throw invalidParameter(`AWS manages ${name}.`);
  if (!choices[name].includes(value)) throw invalidParameter(`${name} must be one of ${choices[name].join(", ")}.`);
  ecs.settingDefaults.set(name, value);
  return { setting: view(ecs, name) };
}

export function listAccountSettings(ecs: EcsState, input: ListAccountSettingsRequest): ListAccountSettingsResponse {
  if (input.value !== undefined && input.name === undefined) throw invalidParameter("A value needs a name.");
  // A default is nobody's own setting, so only the effective listing has it.
  const names = (input.effectiveSettings ? (Object.keys(choices) as SettingName[]) : [])
    .filter((name) => (input.name ?? name) === name)
    .filter((name) => input.value === undefined || input.value === effectiveValue(ecs, name));
  // The Go SDK cannot tell 0 from unset here.
  const request = { token: input.nextToken, size: input.maxResults === 0 ? undefined : input.maxResults };
  const { items, next } = page(names, String, { ...pageSizes, most: 10, usual: 10 }, request);
  return { settings: items.map((name) => view(ecs, name)), nextToken: next };
}
