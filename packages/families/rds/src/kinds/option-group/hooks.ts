import type { Option, OptionConfiguration, OptionSetting } from "@aws-sdk/client-rds";
import { type Comparator, type ResourceContext, sendEach, type Sides, type UpdateContext } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { OptionGroupTypes as Types } from "../../../generated/option-group.types.ts";

type Declared = NonNullable<Types["parameters"]["option"]>[number];

/** What AWS returns in place of a password. */
const MASK = /^\*{4,}$/;

const declaredAs = (declared: Declared[] | undefined, { OptionName }: Option): Declared | undefined =>
  declared?.find(({ optionName }) => optionName === OptionName);

const declares = (option: Declared | undefined, { Name }: OptionSetting): boolean =>
  option?.optionSettings?.some(({ name }) => name === Name) ?? false;

function membersOf(option: Option): Record<"db" | "vpc", string[]> {
  return {
    db: option.DBSecurityGroupMemberships?.flatMap((each) => each.DBSecurityGroupName ?? []) ?? [],
    vpc: option.VpcSecurityGroupMemberships?.flatMap((each) => each.VpcSecurityGroupId ?? []) ?? [],
  };
}

/** AWS lists every setting that an option has. The status keeps those that are declared or not at their default. */
export function readOptions({ resource, spec }: ResourceContext<Types>): unknown {
  return (resource.Options ?? []).map((option) => ({
    optionName: option.OptionName,
    port: option.Port,
    version: option.OptionVersion,
    dbSecurityGroupMemberships: membersOf(option).db,
    vpcSecurityGroupMemberships: membersOf(option).vpc,
    optionSettings: (option.OptionSettings ?? [])
      .filter((each) => declares(declaredAs(spec.option, option), each) || each.Value !== each.DefaultValue)
      .map(({ Name, Value }) => ({ name: Name, value: Value })),
  }));
}

/** Terraform stores an unset list as an empty one, and sends neither. */
const unlessEmpty = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);

const sameSet = (a: string[], b: string[]): boolean =>
  a.every((item) => b.includes(item)) && b.every((item) => a.includes(item));

function hasValue({ Value = "", IsCollection }: OptionSetting, value: string, strict: boolean): boolean {
  if (MASK.test(Value)) return !strict;
  const items = (list: string): string[] => list.split(",").map((item) => item.trim());
  return IsCollection ? sameSet(items(value), items(Value)) : value === Value;
}

/** Whatever the spec leaves out of an option is AWS's to choose. */
function isMet(want: Declared, options: Option[], strict: boolean): boolean {
  const live = options.find(({ OptionName }) => OptionName === want.optionName);
  if (!live) return false;
  const { db, vpc } = membersOf(live);
  const settingOf = (name?: string): OptionSetting => live.OptionSettings?.find(({ Name }) => Name === name) ?? {};
  return (
    [undefined, 0, live.Port].includes(want.port) &&
    [undefined, live.OptionVersion].includes(want.version) &&
    sameSet(unlessEmpty(want.dbSecurityGroupMemberships) ?? db, db) &&
    sameSet(unlessEmpty(want.vpcSecurityGroupMemberships) ?? vpc, vpc) &&
    (want.optionSettings ?? []).every(({ name, value = "" }) => hasValue(settingOf(name), value, strict))
  );
}

const areMet: Comparator<Types> = (want, _have, { resource: { Options = [] }, strict }) => {
  const declared = want as Declared[];
  return declared.every((each) => isMet(each, Options, strict)) && Options.every((each) => declaredAs(declared, each));
};

export const sameOptions: Comparator<Types> = Object.assign(areMet, {
  surely: (want: unknown, have: unknown, sides: Sides<Types>) => areMet(want, have, { ...sides, strict: true }),
});

function configurationOf(option: Declared): OptionConfiguration {
  return {
    OptionName: option.optionName,
    // Terraform stores an unset port as 0.
    Port: option.port === 0 ? undefined : option.port,
    OptionVersion: option.version,
    DBSecurityGroupMemberships: unlessEmpty(option.dbSecurityGroupMemberships),
    VpcSecurityGroupMemberships: unlessEmpty(option.vpcSecurityGroupMemberships),
    OptionSettings: unlessEmpty(option.optionSettings)?.map(({ name, value = "" }) => ({ Name: name, Value: value })),
  };
}

/** An option that already matches is not sent, since applying one can restart the databases that use it. */
export async function applyOptions({ call, want, resource }: UpdateContext<Types>): Promise<void> {
  const { OptionGroupName, Options = [] } = resource;
  const declared = want.option ?? [];
  const names = declared.map(({ optionName }) => optionName);
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated !== undefined) throw new Refusal(`option ${repeated} is listed more than once`);
  const settings = declared.flatMap(({ optionSettings = [] }) => optionSettings);
  if (settings.some(({ name }) => !name)) throw new Refusal("each option setting needs a name");

  const unmet = declared.filter((each) => !isMet(each, Options, true)).map(configurationOf);
  const dropped = Options.filter((each) => !declaredAs(declared, each)).flatMap(({ OptionName }) => OptionName ?? []);
  const send = (changes: (OptionConfiguration | string)[]): Promise<unknown> =>
    call("ModifyOptionGroup", {
      OptionGroupName,
      ApplyImmediately: true,
      OptionsToInclude: unlessEmpty(changes.filter((each) => typeof each !== "string")),
      OptionsToRemove: unlessEmpty(changes.filter((each) => typeof each === "string")),
    });
  await sendEach(
    [...unmet, ...dropped],
    send,
    (each) => `option ${typeof each === "string" ? each : (each.OptionName ?? "")}`,
  );
}

/** AWS has no call that resets a setting, so one that was dropped from the spec stays in force. */
export function undeclaredSettings({ spec, resource: { Options = [] } }: Sides<Types>): string[] {
  return Options.flatMap((option) => {
    const declared = declaredAs(spec.option, option);
    if (!declared) return [];
    return (option.OptionSettings ?? []).flatMap((setting) => {
      const { Name = "", DefaultValue, IsModifiable } = setting;
      const usual = DefaultValue === undefined || hasValue(setting, DefaultValue, false);
      if (usual || !IsModifiable || declares(declared, setting)) return [];
      return `${Name} of option ${option.OptionName ?? ""} is not in the spec, and not at its default "${DefaultValue}"`;
    });
  });
}
