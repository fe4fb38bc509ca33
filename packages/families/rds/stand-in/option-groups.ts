// Option groups never reach moto, whose list of engine versions ends years ago.
import type * as sdk from "@aws-sdk/client-rds";
import type { Checked, Mend } from "@hawser/stand-in";
import { engineFacts } from "./engines.ts";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { isInUse } from "./group-use.ts";
import { withShorthands } from "./listing.ts";
import { knownOptions } from "./option-defaults.ts";
import type { RdsState } from "./state.ts";
import type { Stored } from "./store.ts";
import { withTagList } from "./tag-list.ts";

export interface OptionGroup extends Stored {
  engine: string;
  major: string;
  description: string;
  options: Map<string, sdk.Option>;
}

interface Named {
  OptionGroupName: string;
}

function view(rds: RdsState, group: OptionGroup): sdk.OptionGroup {
  return {
    OptionGroupName: group.name,
    OptionGroupArn: rds.optionGroups.arn(group),
    OptionGroupDescription: group.description,
    EngineName: group.engine,
    MajorEngineVersion: group.major,
    AllowsVpcAndNonVpcInstanceMemberships: true,
    Options: [...group.options.keys()].sort().flatMap((name) => group.options.get(name) ?? []),
  };
}

function configured({ engine, options }: OptionGroup, wanted: sdk.OptionConfiguration): sdk.Option {
  const { OptionName = "" } = wanted;
  const facts = knownOptions[OptionName];
  if (facts?.engines.test(engine) === false) throw invalidValue(`${engine} has no option ${OptionName}.`);
  const current = options.get(OptionName);
  const defaults = Object.entries(facts?.settings ?? {}).map(([Name, Value]): sdk.OptionSetting => ({ Name, Value }));
  const values = new Map(
    [...defaults, ...(current?.OptionSettings ?? []), ...(wanted.OptionSettings ?? [])].map(({ Name = "", Value }) => [
      Name,
      Value,
    ]),
  );
  return {
    OptionName,
    Persistent: facts?.stays !== undefined,
    Permanent: facts?.stays === "permanent",
    Port: wanted.Port ?? current?.Port ?? facts?.port,
    OptionVersion: wanted.OptionVersion ?? current?.OptionVersion ?? facts?.version,
    OptionSettings: [...values].map(([Name, Value]) => ({
      Name,
      Value,
      DefaultValue: facts?.settings?.[Name],
      IsModifiable: true,
    })),
    DBSecurityGroupMemberships:
      wanted.DBSecurityGroupMemberships?.map((name) => ({ DBSecurityGroupName: name, Status: "authorized" })) ??
      current?.DBSecurityGroupMemberships ??
      [],
    VpcSecurityGroupMemberships:
      wanted.VpcSecurityGroupMemberships?.map((id) => ({ VpcSecurityGroupId: id, Status: "active" })) ??
      current?.VpcSecurityGroupMemberships ??
      [],
  };
}

function modify(rds: RdsState, input: sdk.ModifyOptionGroupMessage & Named): sdk.ModifyOptionGroupResult {
  const { OptionsToInclude = [], OptionsToRemove = [] } = input;
  const group = rds.optionGroups.find(input.OptionGroupName);
  if (OptionsToInclude.length + OptionsToRemove.length === 0)
    throw invalidValue("Name at least one option to include or remove.");
  for (const name of OptionsToRemove) {
    const option = group.options.get(name);
    if (option === undefined) throw invalidValue(`The group has no option ${name}.`);
    if (OptionsToInclude.some(({ OptionName }) => OptionName === name))
      throw invalidCombination(`${name} cannot be both included and removed.`);
    if (option.Persistent && isInUse(rds, "OptionGroupName", group.name))
      throw invalidCombination(`${name} cannot leave a group that is in use.`);
  }
  for (const option of OptionsToInclude.map((wanted) => configured(group, wanted)))
    group.options.set(option.OptionName ?? "", option);
  for (const name of OptionsToRemove) group.options.delete(name);
  return { OptionGroup: view(rds, group) };
}

export const optionGroupMends: Record<string, Mend<RdsState>> = {
  CreateOptionGroup: (
    rds,
    input: Checked<sdk.CreateOptionGroupMessage, "EngineName" | "MajorEngineVersion" | "OptionGroupDescription"> &
      Named,
  ) => {
    const { EngineName: engine, MajorEngineVersion: major, OptionGroupDescription: description } = input;
    if (major.split(".").length !== engineFacts(engine).majorSegments)
      throw invalidCombination(`${engine} has no major version ${major}.`);
    if (description.trim() === "") throw invalidValue("OptionGroupDescription must not be blank.");
    const name = checkedIdentifier(input.OptionGroupName, 255);
    const tags = withTagList({}, input.Tags);
    return {
      OptionGroup: view(rds, rds.optionGroups.add({ name, engine, major, description, tags, options: new Map() })),
    };
  },
  DescribeOptionGroups: (rds, input: sdk.DescribeOptionGroupsMessage): sdk.OptionGroups => {
    const listing = withShorthands(input, { engine: input.EngineName, major: input.MajorEngineVersion });
    const { items, next } = rds.optionGroups.page(input.OptionGroupName, listing, {
      engine: ({ engine }) => [engine],
      major: ({ major }) => [major],
    });
    return { OptionGroupsList: items.map((group) => view(rds, group)), Marker: next };
  },
  ModifyOptionGroup: modify,
  DeleteOptionGroup: (rds, input: Named) => {
    const group = rds.optionGroups.find(input.OptionGroupName);
    const inSnapshot = rds.snapshots.all().some(({ source }) => source.settings.OptionGroupName === group.name);
    if (inSnapshot || isInUse(rds, "OptionGroupName", group.name))
      throw rds.optionGroups.wrongState(`${group.name} is still in use.`);
    rds.optionGroups.remove(group);
    return {};
  },
};
