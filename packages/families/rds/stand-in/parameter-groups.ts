// Groups for instances and for clusters differ only in the names of their calls and members.
import { isDeepStrictEqual } from "node:util";
import type * as sdk from "@aws-sdk/client-rds";
import { type Mend, page } from "@hawser/stand-in";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { awaitReboot, isInUse } from "./group-use.ts";
import { type Listing, sizes } from "./listing.ts";
import { defaultParameters, storedValue } from "./parameter-defaults.ts";
import type { RdsState } from "./state.ts";
import type { Store, Stored } from "./store.ts";
import { withTagList } from "./tag-list.ts";

export interface ParameterGroup extends Stored {
  family: string;
  description: string | undefined;
  /** Only what differs from the defaults, by name. */
  values: Map<string, sdk.Parameter>;
}

type Noun = "DBParameterGroup" | "DBClusterParameterGroup";
type Named = Record<`${Noun}Name`, string>;
type Change = Named & Pick<sdk.ResetDBParameterGroupMessage, "Parameters" | "ResetAllParameters">;
type Creation = Named & sdk.CreateDBParameterGroupMessage;

const familyPattern =
  /^((mysql|mariadb|postgres|aurora|aurora-mysql|aurora-postgresql)\d+(\.\d+)?|(custom-)?(oracle|sqlserver|db2)-[\w.-]+)$/;

function parametersPage(parameters: sdk.Parameter[], input: Listing): sdk.DBParameterGroupDetails {
  const { items, next } = page(parameters, ({ ParameterName = "" }) => ParameterName, sizes, {
    token: input.Marker,
    size: input.MaxRecords,
  });
  return { Parameters: items, Marker: next };
}

function checkBatch(parameters: sdk.Parameter[]): void {
  if (parameters.length < 1 || parameters.length > 20) throw invalidValue("A call takes from 1 to 20 parameters.");
  if (
    parameters.some((each) => !each.ParameterName || !["immediate", "pending-reboot"].includes(each.ApplyMethod ?? ""))
  ) {
    throw invalidValue("Each parameter needs a name, and immediate or pending-reboot as its ApplyMethod.");
  }
}

function setParameters({ family, values }: ParameterGroup, parameters: sdk.Parameter[]): void {
  const defaults = defaultParameters(family);
  checkBatch(parameters);
  for (const { ParameterName = "", ParameterValue, ApplyMethod } of parameters) {
    if (ParameterValue === undefined) throw invalidValue(`${ParameterName} needs a value.`);
    if (ApplyMethod === "immediate" && defaults.get(ParameterName)?.ApplyType === "static") {
      throw invalidCombination(`${ParameterName} is static, so it cannot be applied immediately.`);
    }
  }
  for (const { ParameterName = "", ParameterValue: asked, ApplyMethod } of parameters) {
    const usual = defaults.get(ParameterName);
    const ParameterValue = storedValue(usual, asked);
    if (ParameterValue === usual?.ParameterValue) values.delete(ParameterName);
    // The method is recorded only along with a new value.
    else if (ParameterValue !== values.get(ParameterName)?.ParameterValue) {
      values.set(ParameterName, {
        ApplyType: "dynamic",
        DataType: "string",
        IsModifiable: true,
        ...usual,
        ParameterName,
        ParameterValue,
        ApplyMethod,
        Source: "user",
      });
    }
  }
}

function resetParameters(
  { values }: ParameterGroup,
  { Parameters = [], ResetAllParameters: all = Parameters.length === 0 }: Change,
): void {
  if (!all) checkBatch(Parameters);
  else if (Parameters.length > 0) throw invalidCombination("Reset either all parameters or some.");
  else values.clear();
  for (const { ParameterName = "" } of Parameters) values.delete(ParameterName);
}

function staticValues({ values }: ParameterGroup): Map<string, string | undefined> {
  const statics = [...values].filter(([, { ApplyType }]) => ApplyType === "static");
  return new Map(statics.map(([name, { ParameterValue }]) => [name, ParameterValue]));
}

function mendsFor(
  noun: Noun,
  storeOf: (rds: RdsState) => Store<ParameterGroup>,
  inMoto: Record<"create" | "delete", (moto: sdk.RDS, input: Creation) => Promise<unknown>>,
): Record<string, Mend<RdsState>> {
  const nameKey = `${noun}Name` as const;
  const prefix = noun.replace("ParameterGroup", "");
  const view = (rds: RdsState, group: Pick<ParameterGroup, "name" | "family" | "description">): object => ({
    [nameKey]: group.name,
    [`${noun}Arn`]: storeOf(rds).arn(group),
    DBParameterGroupFamily: group.family,
    Description: group.description,
  });
  /** Default groups are not stored: each follows from its name. */
  const defaultGroup = (name = ""): Omit<ParameterGroup, "lag" | "created" | "tags"> | undefined => {
    const family = /^default\.(.+)/.exec(name)?.[1];
    return family && familyPattern.test(family)
      ? { name, family, description: `Defaults of ${family}`, values: new Map() }
      : undefined;
  };
  const changeable = (rds: RdsState, input: Named): ParameterGroup => {
    if (defaultGroup(input[nameKey])) throw invalidValue("A default parameter group cannot be changed.");
    return storeOf(rds).find(input[nameKey]);
  };
  const change = (rds: RdsState, input: Named, edit: (group: ParameterGroup) => void): object => {
    const group = changeable(rds, input);
    const before = staticValues(group);
    edit(group);
    if (!isDeepStrictEqual(before, staticValues(group))) awaitReboot(rds, nameKey, group.name);
    return view(rds, group);
  };
  return {
    [`Create${noun}`]: async (rds, input: Creation) => {
      const { DBParameterGroupFamily: family = "", Description: description } = input;
      if (!familyPattern.test(family)) throw invalidValue(`${family} is not a parameter group family.`);
      const name = checkedIdentifier(input[nameKey], 255);
      const tags = withTagList({}, input.Tags);
      storeOf(rds).requireFree(name);
      await inMoto.create(rds.moto, { ...input, [nameKey]: name, Tags: undefined });
      return { [noun]: view(rds, storeOf(rds).add({ name, family, description, tags, values: new Map() })) };
    },
    [`Describe${noun}s`]: (rds, input: Partial<Named> & Listing) => {
      const usual = defaultGroup(input[nameKey]);
      const { items, next } = usual ? { items: [usual], next: undefined } : storeOf(rds).page(input[nameKey], input);
      return { [`${noun}s`]: items.map((group) => view(rds, group)), Marker: next };
    },
    [`Describe${prefix}Parameters`]: (rds, input: Named & sdk.DescribeDBParametersMessage) => {
      const { family, values } = defaultGroup(input[nameKey]) ?? storeOf(rds).find(input[nameKey], "read");
      const { Source } = input;
      if (Source && !["user", "system", "engine-default"].includes(Source))
        throw invalidValue(`Invalid source: ${Source}`);
      const parameters = [...new Map([...defaultParameters(family), ...values]).values()];
      return parametersPage(
        parameters.filter((each) => !Source || each.Source === Source),
        input,
      );
    },
    [`DescribeEngineDefault${prefix.slice("DB".length)}Parameters`]: (
      _rds,
      input: sdk.DescribeEngineDefaultParametersMessage,
    ) => {
      const { DBParameterGroupFamily = "" } = input;
      if (!familyPattern.test(DBParameterGroupFamily)) throw invalidValue("That is not a parameter group family.");
      return {
        EngineDefaults: {
          DBParameterGroupFamily,
          ...parametersPage([...defaultParameters(DBParameterGroupFamily).values()], input),
        },
      };
    },
    [`Modify${noun}`]: (rds, input: Change) =>
      change(rds, input, (group) => setParameters(group, input.Parameters ?? [])),
    [`Reset${noun}`]: (rds, input: Change) => change(rds, input, (group) => resetParameters(group, input)),
    [`Delete${noun}`]: async (rds, input: Creation) => {
      const group = changeable(rds, input);
      if (isInUse(rds, nameKey, group.name)) throw storeOf(rds).wrongState(`${group.name} is still in use.`);
      await inMoto.delete(rds.moto, { ...input, [nameKey]: group.name });
      storeOf(rds).remove(group);
      return {};
    },
  };
}

export const parameterGroupMends = {
  ...mendsFor("DBParameterGroup", (rds) => rds.parameterGroups, {
    create: (moto, input) => moto.createDBParameterGroup(input),
    delete: (moto, input) => moto.deleteDBParameterGroup(input),
  }),
  ...mendsFor("DBClusterParameterGroup", (rds) => rds.clusterParameterGroups, {
    create: (moto, input) => moto.createDBClusterParameterGroup(input),
    delete: (moto, input) => moto.deleteDBClusterParameterGroup(input),
  }),
};
