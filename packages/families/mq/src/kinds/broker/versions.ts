/** From ActiveMQ 5.18 and RabbitMQ 3.13, AWS chooses the patch version and insists on upgrading it by itself. */
import {
  type Comparator,
  compareVersions,
  exact,
  type Sides,
  type UpdateContext,
  versionReached,
} from "@hawser/binding";
import { asText, Refusal } from "@hawser/runtime";
import type { BrokerParameters } from "../../../generated/broker.types.ts";
import { isRabbit, type Types } from "./hooks.ts";

type Engine = Pick<BrokerParameters, "engineType" | "engineVersion">;

const firstPatchedByAws = ({ engineType }: Engine): string => (isRabbit(engineType) ? "3.13" : "5.18");

const isPatchedByAws = (engine: Engine): boolean =>
  engine.engineVersion !== undefined && compareVersions(engine.engineVersion, firstPatchedByAws(engine)) >= 0;

const whyAlwaysOn = (engine: Engine): string =>
  `AWS requires automatic upgrades from version ${firstPatchedByAws(engine)} on`;

/** AWS reports such a version with its patch, and takes it only without. */
export const askableVersion = (engine: Engine): string | undefined =>
  isPatchedByAws(engine) ? engine.engineVersion?.split(".").slice(0, 2).join(".") : engine.engineVersion;

export const sameVersion: Comparator<Types> = Object.assign(
  (want: unknown, have: unknown, sides: Sides<Types>) =>
    versionReached(askableVersion({ ...sides.have, engineVersion: asText(want) ?? "" }), have, sides),
  { surely: versionReached.surely },
);

/** Terraform's default for the upgrades, false, would be refused. */
export function withAskableVersion(parameters: BrokerParameters): BrokerParameters {
  if (!isPatchedByAws(parameters)) return parameters;
  if (parameters.autoMinorVersionUpgrade === false) {
    throw new Refusal(`autoMinorVersionUpgrade cannot be false: ${whyAlwaysOn(parameters)}`);
  }
  return { ...parameters, engineVersion: askableVersion(parameters) ?? "", autoMinorVersionUpgrade: true };
}

export function patchIsIgnored(spec: BrokerParameters): string[] {
  const asked = askableVersion(spec);
  return asked === spec.engineVersion ? [] : [`engineVersion is sent as ${asked ?? ""}: AWS chooses the patch version`];
}

export function askForVersion({ request, want, have }: UpdateContext<Types>): void {
  const target = { ...have, engineVersion: want.engineVersion ?? "" };
  request.EngineVersion = askableVersion(target);
  const isLeftToUs = want.autoMinorVersionUpgrade === undefined && have.autoMinorVersionUpgrade !== true;
  if (isLeftToUs && isPatchedByAws(target)) request.AutoMinorVersionUpgrade = true;
}

/** Removing the field switches the upgrades off only where they can be. */
export const sameUpgrades = exact((want: unknown, have: unknown, sides: Sides<Types>): boolean => {
  const isForced = isPatchedByAws(sides.have) || isPatchedByAws({ ...sides.have, ...sides.spec });
  return want === (have ?? false) || (sides.spec.autoMinorVersionUpgrade === undefined && isForced);
});

export const upgradesStayOn = ({ spec, have }: Sides<Types>): string | undefined =>
  spec.autoMinorVersionUpgrade === false && isPatchedByAws(have) ? whyAlwaysOn(have) : undefined;
